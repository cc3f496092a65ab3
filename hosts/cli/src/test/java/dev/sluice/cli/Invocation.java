package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A command line that was run in this JVM, and what came of it. */
public record Invocation(int status, String out, String err) {
  public static Invocation of(byte[] input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StringWriter err = new StringWriter();
    Streams streams =
        new Streams(new ByteArrayInputStream(input), out, new PrintWriter(err), false);
    int status = Sluice.run(streams, arguments);
    return new Invocation(status, out.toString(UTF_8), err.toString());
  }

  /**
   * Runs {@code sluice sql} on a directory of catalogs, with the plugin that serves {@code olap}.
   */
  public static Invocation sql(Path catalogs, byte[] input, String... arguments) {
    List<String> all =
        new ArrayList<>(List.of("sql", "--catalogs=" + catalogs, "--plugins=" + olapPlugin()));
    all.addAll(List.of(arguments));
    return of(input, all.toArray(String[]::new));
  }

  public static Path olapPlugin() {
    return Path.of(System.getProperty("sluice.root"), "plugin-olap/target/plugins");
  }
}
