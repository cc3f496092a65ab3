package dev.sluice.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The checkout that is being built, and programs run from it. */
public final class Checkout {
  public static final Path ROOT = Path.of(System.getProperty("sluice.root"));

  private Checkout() {}

  /** Runs a program that must succeed, and gives its output. */
  public static String run(Path directory, List<String> command)
      throws IOException, InterruptedException {
    Path log = Files.createTempFile(directory, "output", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder
        .environment()
        .merge("MAVEN_OPTS", "-XX:TieredStopAtLevel=1", (given, own) -> given + " " + own);
    Process process = builder.start();
    try {
      int status = process.waitFor();
      assertThat(status).as(Files.readString(log)).isZero();
      return Files.readString(log);
    } finally {
      process.destroy();
    }
  }

  /**
   * Requires each Java block of a docs page to be part of one of some sources, apart from spacing.
   */
  public static void assertQuotes(String page, Path sources) throws IOException {
    StringBuilder code = new StringBuilder();
    try (Stream<Path> files = Files.walk(sources)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
        code.append(Files.readString(file));
      }
    }
    List<String> blocks =
        Pattern.compile("(?s)```java\n(.*?)```")
            .matcher(Files.readString(ROOT.resolve(page)))
            .results()
            .map(block -> block.group(1))
            .toList();
    assertThat(blocks)
        .isNotEmpty()
        .allSatisfy(block -> assertThat(code).containsIgnoringWhitespaces(block));
  }
}
