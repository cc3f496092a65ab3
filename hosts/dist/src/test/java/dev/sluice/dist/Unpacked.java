package dev.sluice.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The built archive, unpacked and run as a user would run it. */
record Unpacked(Path home, Path scratch) {
  record Outcome(int status, String out, String err) {}

  static Unpacked in(Path scratch, String folderName) throws Exception {
    Path folder = Files.createDirectories(scratch.resolve(folderName));
    Unpacked unpacked = new Unpacked(folder.toRealPath(), scratch);
    String archive = System.getProperty("sluice.archive");
    assertThat(
            unpacked
                .run(
                    Map.of(),
                    "tar",
                    "-xzf",
                    archive,
                    "--strip-components=1",
                    "-C",
                    folder.toString())
                .status())
        .isZero();
    return unpacked;
  }

  Outcome sluice(Map<String, String> environment, String... arguments) throws Exception {
    return run(
        environment,
        Stream.concat(Stream.of(home + "/bin/sluice"), Stream.of(arguments))
            .toArray(String[]::new));
  }

  Outcome run(Map<String, String> environment, String... command) throws Exception {
    Path out = Files.createTempFile(scratch, "out", "");
    Path err = Files.createTempFile(scratch, "err", "");
    Process process =
        process(environment, command)
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    process.getOutputStream().close();
    return new Outcome(process.waitFor(), Files.readString(out), Files.readString(err));
  }

  /** A program with a bare environment, in the C locale. */
  ProcessBuilder process(Map<String, String> environment, String... command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(scratch.toFile());
    builder.environment().keySet().retainAll(Set.of("PATH"));
    builder
        .environment()
        .putAll(
            Map.of(
                "HOME",
                scratch.toString(),
                "JAVA_HOME",
                System.getProperty("java.home"),
                "SLUICE_CDS",
                "off"));
    builder.environment().putAll(environment);
    return builder;
  }
}
