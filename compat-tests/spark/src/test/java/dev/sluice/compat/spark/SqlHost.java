package dev.sluice.compat.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A {@code sluice sql} process on the cluster's catalogs: the oracle, and another writer. */
final class SqlHost implements AutoCloseable {
  private static final String END = "{\"done\":1}";

  private final Process process;
  private final PrintWriter statements;
  private final BufferedReader output;

  SqlHost(Path catalogs, Path plugins) throws IOException {
    process =
        new ProcessBuilder(
                Cluster.HOME.resolve("bin/sluice").toString(),
                "sql",
                "--format",
                "json",
                "--catalogs",
                catalogs.toString(),
                "--plugins",
                plugins.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    statements = new PrintWriter(process.outputWriter(UTF_8), true);
    output = process.inputReader(UTF_8);
  }

  /** Runs statements, and gives their rows as JSON. */
  List<String> run(String sql) throws IOException {
    statements.println(sql + ";\nSELECT 1 AS done;");
    List<String> rows = new ArrayList<>();
    for (String line = output.readLine(); !END.equals(line); line = output.readLine()) {
      assertThat(line).as("the output of: %s", sql).isNotNull();
      rows.add(line);
    }
    return rows;
  }

  @Override
  public void close() {
    process.destroy();
  }
}
