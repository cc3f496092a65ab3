package dev.sluice.cli.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.loader.check.Release;
import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** The files of a new connector. The resources are a working one, named {@code acme}. */
record Template(String name) {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("com\\.example\\.acme|acme|SLUICE_VERSION|API_VERSION");
  private static final List<String> CLASSES =
      List.of("ExampleProvider", "ExampleConnector", "NumbersTable", "NumberRange");

  /** Writes nothing if any of the files exists. */
  void writeTo(Path directory) throws IOException {
    Map<String, String> files = files();
    for (String file : files.keySet()) {
      if (Files.exists(directory.resolve(file))) {
        throw new SluiceException(
            SluiceException.Kind.ALREADY_EXISTS,
            "Cannot write the project: "
                + directory.resolve(file)
                + " exists already. Give --dir a new or empty directory.");
      }
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = directory.resolve(file.getKey()).toAbsolutePath();
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
  }

  private Map<String, String> files() throws IOException {
    String folder = packageName().replace('.', '/');
    Map<String, String> files = new LinkedHashMap<>();
    files.put("pom.xml", filled("pom.xml"));
    for (String type : CLASSES) {
      files.put("src/main/java/" + folder + "/" + type + ".java", filled(type + ".java"));
    }
    files.put(
        "src/test/java/" + folder + "/ExampleConformanceTest.java",
        filled("ExampleConformanceTest.java"));
    files.put(
        "src/main/resources/META-INF/services/" + ConnectorProvider.class.getName(),
        packageName() + ".ExampleProvider\n");
    files.put("catalogs/" + name + ".properties", "connector.name=" + name + "\n");
    return files;
  }

  private String packageName() {
    String word = name.replace('-', '_');
    return "com.example." + word + (SourceVersion.isKeyword(word) ? "_" : "");
  }

  private String filled(String resource) throws IOException {
    try (InputStream in = Template.class.getResourceAsStream("template/" + resource + ".txt")) {
      return PLACEHOLDER
          .matcher(new String(in.readAllBytes(), UTF_8))
          .replaceAll(
              found ->
                  switch (found.group()) {
                    case "acme" -> name;
                    case "SLUICE_VERSION" -> Release.CURRENT.version();
                    case "API_VERSION" -> Release.CURRENT.api().toString();
                    default -> packageName();
                  });
    }
  }
}
