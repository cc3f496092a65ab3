<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: importing this must not pin the versions of anyone's other libraries. -->
  <groupId>dev.sluice</groupId>
  <artifactId>sluice-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <description>The versions of Sluice's published libraries.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.sluice</groupId>
        <artifactId>sluice-spi</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.sluice</groupId>
        <artifactId>sluice-plugin-loader</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.sluice</groupId>
        <artifactId>sluice-scan-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.sluice</groupId>
        <artifactId>sluice-conformance-kit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.sluice</groupId>
        <artifactId>sluice-plugin-storage</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.1.4</version>
      </plugin>
    </plugins>
  </build>
</project>
