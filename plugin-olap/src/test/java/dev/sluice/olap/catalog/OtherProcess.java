package dev.sluice.olap.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.olap.Accounts;
import dev.sluice.olap.TestCatalog;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;

/** A JVM that works on a catalog at a test's command, a line at a time, and can be killed. */
final class OtherProcess implements AutoCloseable {
  private final Process process;
  private final BufferedReader replies;
  private final PrintStream commands;

  /** {@code shell} is a line for sh to run first, such as a ulimit. */
  OtherProcess(Path directory, String shell) throws IOException {
    process =
        new ProcessBuilder(
                "sh",
                "-c",
                shell + "; exec \"$@\"",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + directory,
                "-cp",
                System.getProperty("java.class.path"),
                OtherProcess.class.getName(),
                directory.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    replies = process.inputReader(UTF_8);
    commands = new PrintStream(process.getOutputStream(), true, UTF_8);
  }

  OtherProcess(Path directory) throws IOException {
    this(directory, "true");
  }

  /** Opens the catalog in a directory as the other process does. */
  static TestCatalog open(Path directory) {
    return new TestCatalog(
        directory.resolve("hot"),
        "olap.remote.uri=" + directory.resolve("cold"),
        "olap.commit.wait_ms=100",
        "olap.write.buffer_size=64KB");
  }

  /** The table's rows after the steps of {@link #step} up to one. */
  static List<List<Object>> rowsAfter(int last) {
    TreeMap<Long, List<Object>> rows = new TreeMap<>();
    for (int step = 0; step <= last; step++) {
      if (step % 5 == 0 || step % 5 == 3) {
        loadOf(step).forEach(row -> rows.put((Long) row.get(0), row));
      } else if (step % 5 == 1) {
        rows.headMap(deleteBound(step)).clear();
      }
    }
    return List.copyOf(rows.values());
  }

  long pid() {
    return process.pid();
  }

  void send(String command) {
    commands.println(command);
  }

  /** The next line, or null once the process has died. */
  String reply() throws IOException {
    return replies.readLine();
  }

  String ask(String command) throws IOException {
    send(command);
    return reply();
  }

  /** Sends SIGKILL, and leaves the replies so far readable. */
  void kill() {
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }

  @Override
  public void close() throws IOException {
    kill();
    commands.close();
    replies.close();
  }

  public static void main(String[] arguments) throws IOException {
    TestCatalog catalog = open(Path.of(arguments[0]));
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    TestCatalog.Statement held = catalog.begin();
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      try {
        System.out.println(obey(catalog, held, line.split(" ", -1), in));
      } catch (IOException | SluiceException e) {
        System.out.println("failed: " + e.getMessage());
      }
    }
  }

  private static Object obey(
      TestCatalog catalog, TestCatalog.Statement held, String[] words, BufferedReader in)
      throws IOException {
    switch (words[0]) {
      case "steps" -> {
        for (int step = Integer.parseInt(words[1]); step < Integer.MAX_VALUE; step++) {
          step(catalog, step);
          System.out.println(step);
        }
      }
      case "insert" -> catalog.insert(Accounts.rows(0, Long.parseLong(words[1]), 9));
      case "compact" -> catalog.call("compact");
      case "stage" -> held.insert(Accounts.rows(0, 50, 9));
      case "create" ->
          held.stage(
              held.scope.beginCreate(
                  TableDefinition.of(new TableName("s", "half"), held.columns())),
              held.columns(),
              Accounts.rows(0, 50, 9));
      case "lease" -> held.table();
      case "count" -> {
        return held.scan(List.of()).rows().size();
      }
      case "write" -> {
        return HexFormat.of()
            .formatHex(
                held.write(
                    HexFormat.of().parseHex(words[1]),
                    Accounts.DEFINITION.columns(),
                    Accounts.rows(0, 50, 9)));
      }
      default -> {
        try (Catalog direct =
            new Catalog(catalog.directory, PropertyValues.DEFAULTS, Duration.ZERO)) {
          direct
              .snapshot(TestCatalog.TABLE, table -> {})
              .orElseThrow()
              .store()
              .commit(
                  draft -> {
                    System.out.println("locked");
                    in.readLine();
                  });
        }
      }
    }
    return "done";
  }

  private static void step(TestCatalog catalog, int step) throws IOException {
    switch (step % 5) {
      case 0, 3 -> catalog.insert(loadOf(step));
      case 1 -> catalog.delete(TestCatalog.less(Accounts.ID, deleteBound(step)));
      case 2 -> catalog.call("compact");
      default -> catalog.call("cool_down");
    }
  }

  private static List<List<Object>> loadOf(int step) {
    return Accounts.rows(step % 4 * 500L, step % 4 * 500L + 3000, step);
  }

  private static long deleteBound(int step) {
    return 1600L + step % 300;
  }
}
