package dev.sluice.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Consumer;

/** What a benchmark works with: folders, connections, races and the report. */
public final class Bench implements AutoCloseable {
  /** Fills an empty folder. */
  public interface Maker {
    void make(Path folder) throws Exception;
  }

  private final Path data = Path.of(System.getProperty("sluice.bench.data"));
  private final Path scratch;
  private final Consumer<Result> report;

  Bench(Consumer<Result> report) throws IOException {
    this.report = report;
    scratch = Files.createTempDirectory(Files.createDirectories(data), "scratch");
  }

  /** The distribution. */
  public Path home() {
    return Path.of(System.getProperty("sluice.home"));
  }

  /** A new, empty folder that is deleted after the benchmark. */
  public Path scratch() throws IOException {
    return Files.createTempDirectory(scratch, "work");
  }

  /** A folder of input that is made once and kept for later runs. */
  public Path dataset(String name, Maker maker) throws Exception {
    Path folder = data.resolve(name);
    Path done = data.resolve(name + ".done");
    try (FileChannel guard =
            FileChannel.open(
                data.resolve(name + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        FileLock lock = guard.lock()) {
      if (!Files.exists(done) || !Files.exists(folder)) {
        System.err.println("Making the data set " + name);
        Files.deleteIfExists(done);
        MoreFiles.deleteDirectoryContents(
            Files.createDirectories(folder), RecursiveDeleteOption.ALLOW_INSECURE);
        maker.make(folder);
        Files.createFile(done);
      }
    }
    return folder;
  }

  /**
   * Connects to embedded catalogs {@code hive} and {@code olap} in a folder. Each has a schema
   * {@code bench}.
   */
  public Connection sluice(Path folder) throws IOException, SQLException {
    Files.writeString(
        folder.resolve("hive.properties"), "connector.name=hive\nhive.warehouse.dir=warehouse\n");
    Files.writeString(
        folder.resolve("olap.properties"), "connector.name=olap\nolap.data.dir=olap-data\n");
    Connection connection =
        DriverManager.getConnection(
            "jdbc:sluice:" + folder + "?plugins=" + home().resolve("plugins"));
    execute(
        connection,
        "CREATE SCHEMA IF NOT EXISTS hive.bench",
        "CREATE SCHEMA IF NOT EXISTS olap.bench");
    return connection;
  }

  /** Connects to a DuckDB in memory, with its default settings. */
  public Connection duckdb() throws SQLException {
    return DriverManager.getConnection("jdbc:duckdb:");
  }

  /** Starts describing a race. {@code work} is its name in the table. */
  public Race race(String work, Contender sluice) {
    return new Race(work, sluice, report);
  }

  /** Reports a figure that has no peer, such as a rate or a size. */
  public void note(String work, String figure) {
    report.accept(Result.note(work, figure));
  }

  /** Runs statements that return no rows. */
  public static void execute(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** A path as a SQL string literal. */
  public static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }

  @Override
  public void close() throws IOException {
    MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
