package dev.sluice.sql.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Sluice through JDBC, on the plugins' real folders, beside DuckDB as an oracle.
 *
 * <p>A new fixture has embedded catalogs {@code hive} and {@code olap}, and opens each on first
 * use. Opening one loads its plugin, so share a fixture among the tests of a class.
 */
public final class SqlFixture implements AutoCloseable {
  private static final Pattern COUNTER = Pattern.compile("(\\w+): (\\d+)$");

  private final Path directory;
  private final Path plugins;
  private final Connection connection;
  private Connection duckdb;
  private SqlFixture parent;

  private SqlFixture(Path directory, Path plugins, String... urlProperties) {
    this.directory = directory;
    this.plugins = plugins;
    String suffix =
        Arrays.stream(urlProperties).map(pair -> "&" + pair).collect(Collectors.joining());
    this.connection = unchecked(() -> DriverManager.getConnection(url() + suffix));
  }

  /**
   * Opens a catalog directory, after writing the catalog files that it lacks. A test that needs
   * other plugins puts them in its folder {@code plugins} first.
   */
  public static SqlFixture in(Path directory, String... urlProperties) {
    return unchecked(
        () -> {
          Files.createDirectories(directory);
          for (String text :
              List.of("hive\nhive.warehouse.dir=warehouse\n", "olap\nolap.data.dir=data\n")) {
            Path file = directory.resolve(text.substring(0, 4) + ".properties");
            if (!Files.exists(file)) {
              Files.writeString(file, "connector.name=" + text);
            }
          }
          Path own = directory.resolve("plugins");
          Path plugins = Files.exists(own) ? own : root().resolve("hosts/sql/target/test-plugins");
          return new SqlFixture(directory, linkPlugins(plugins), urlProperties);
        });
  }

  /** Makes a plugin directory that links to the built plugins. */
  public static Path linkPlugins(Path plugins) throws IOException {
    Files.createDirectories(plugins);
    for (String name : List.of("hive", "olap")) {
      Path built = root().resolve("plugin-" + name + "/target/plugins/" + name);
      if (Files.isDirectory(built) && !Files.exists(plugins.resolve(name))) {
        Files.createSymbolicLink(plugins.resolve(name), built);
      }
    }
    return plugins;
  }

  /** The checkout. */
  public static Path root() {
    return Path.of(System.getProperty("sluice.root"));
  }

  /**
   * Another session on the same catalogs and the same DuckDB, with URL properties such as {@code
   * "backends=3"}.
   */
  public SqlFixture session(String... urlProperties) {
    SqlFixture session = new SqlFixture(directory, plugins, urlProperties);
    session.parent = this;
    return session;
  }

  /** Writes a catalog file. A catalog that is open already does not see it. */
  public void catalog(String name, String... lines) {
    unchecked(() -> Files.write(directory.resolve(name + ".properties"), List.of(lines)));
  }

  public Path directory() {
    return directory;
  }

  public String url() {
    return "jdbc:sluice:" + directory + "?plugins=" + plugins;
  }

  public Connection connection() {
    return connection;
  }

  /** A DuckDB in memory, in UTC, that sorts NULL as the greatest value. */
  public Connection duckdb() {
    if (parent != null) {
      return parent.duckdb();
    }
    if (duckdb == null) {
      duckdb = unchecked(() -> DriverManager.getConnection("jdbc:duckdb:"));
      duck(
          "SET autoinstall_known_extensions = false",
          "SET TimeZone = 'UTC'",
          "SET default_null_order = 'nulls_last_on_asc_first_on_desc'");
    }
    return duckdb;
  }

  /** Runs statements on Sluice. A failure is thrown as its {@link SluiceException}. */
  public void execute(String... statements) {
    Arrays.stream(statements).forEach(sql -> Answer.of(connection, sql));
  }

  /** Runs statements on DuckDB. */
  public void duck(String... statements) {
    Arrays.stream(statements).forEach(sql -> Answer.of(duckdb(), sql));
  }

  /** Runs statements on both. */
  public void both(String... statements) {
    execute(statements);
    duck(statements);
  }

  /** Runs a statement and gives the number of rows that it wrote. */
  public long update(String sql) {
    return unchecked(
        () -> {
          try (Statement statement = connection.createStatement()) {
            return statement.executeLargeUpdate(sql);
          }
        });
  }

  /** Each row as its values' text, joined with {@code |}. NULL is {@code NULL}. */
  public List<String> rows(String sql) {
    return Answer.of(connection, sql).lines();
  }

  /** The text of the only row. */
  public String value(String sql) {
    List<String> rows = rows(sql);
    assertThat(rows).as(sql).hasSize(1);
    return rows.get(0);
  }

  /** The only value, as a number. */
  public long number(String sql) {
    return Long.parseLong(value(sql));
  }

  /** The whole result as one text, for EXPLAIN and SHOW. */
  public String text(String sql) {
    return String.join("\n", rows(sql));
  }

  /** Runs EXPLAIN ANALYZE of a statement, and sums each counter over its lines. */
  public Map<String, Long> counters(String sql) {
    Map<String, Long> counters = new TreeMap<>();
    for (String line : rows("EXPLAIN ANALYZE " + sql)) {
      Matcher counter = COUNTER.matcher(line);
      if (counter.find()) {
        counters.merge(counter.group(1), Long.parseLong(counter.group(2)), Long::sum);
      }
    }
    return counters;
  }

  /** One of the {@link #counters}, or 0 if the statement has none of that name. */
  public long counter(String sql, String name) {
    return counters(sql).getOrDefault(name, 0L);
  }

  /** The failure of a statement that must fail. */
  public SluiceException error(String sql) {
    try {
      execute(sql);
    } catch (SluiceException e) {
      return e;
    }
    throw new AssertionError("The statement did not fail: " + sql);
  }

  /** Asserts that both engines give the same rows, in any order. */
  public void assertSame(String sql) {
    assertSame(sql, sql);
  }

  public void assertSame(String sql, String duckSql) {
    assertThat(Answer.of(connection, sql).comparable().stream().sorted().toList())
        .as(sql)
        .isEqualTo(Answer.of(duckdb(), duckSql).comparable().stream().sorted().toList());
  }

  /** Asserts that both engines give the same rows in the same order. */
  public void assertSameOrder(String sql) {
    assertSameOrder(sql, sql);
  }

  public void assertSameOrder(String sql, String duckSql) {
    assertThat(Answer.of(connection, sql).comparable())
        .as(sql)
        .isEqualTo(Answer.of(duckdb(), duckSql).comparable());
  }

  /** A path as a string literal. */
  public static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }

  @Override
  public void close() {
    unchecked(
        () -> {
          try (Connection oracle = duckdb) {
            connection.close();
            return null;
          }
        });
  }

  static <T> T unchecked(Callable<T> work) {
    try {
      return work.call();
    } catch (Exception e) {
      throw e.getCause() instanceof SluiceException known ? known : new IllegalStateException(e);
    }
  }
}
