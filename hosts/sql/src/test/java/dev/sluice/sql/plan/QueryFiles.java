package dev.sluice.sql.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.sql.testing.SqlFixture;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The queries in the resource folder {@code queries}, and the tables that they read. */
final class QueryFiles {
  private QueryFiles() {}

  /** One line of a file: a query, a semicolon and, as a comment, DuckDB's wording if it differs. */
  record Case(String sql, String duckSql) {
    void check(SqlFixture fixture) {
      if (sql.matches(".* ORDER BY [^()]*")) {
        fixture.assertSameOrder(sql, duckSql);
      } else {
        fixture.assertSame(sql, duckSql);
      }
    }

    @Override
    public String toString() {
      return sql;
    }
  }

  /** Makes the tables in both engines, and uses their schema {@code olap.s}. */
  static SqlFixture withTables(Path directory) {
    SqlFixture fixture = SqlFixture.in(directory);
    fixture.execute("CREATE SCHEMA olap.s", "USE olap.s");
    fixture.both(read("tables").strip().split(";\\s*"));
    return fixture;
  }

  static Stream<Case> cases(String... files) {
    return Stream.of(files)
        .flatMap(file -> read(file).lines())
        .map(line -> line.split(";( -- |$)"))
        .map(parts -> new Case(parts[0], parts[parts.length - 1]));
  }

  private static String read(String file) {
    try (InputStream in = QueryFiles.class.getResourceAsStream("/queries/" + file + ".sql")) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
