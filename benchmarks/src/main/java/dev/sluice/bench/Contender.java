package dev.sluice.bench;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One engine's way of doing a race's work. */
public interface Contender {
  /**
   * Gets a round ready, off the clock. All contenders of a round get equal sources of literals.
   *
   * @return the work to time, which gives the rows of its answer
   */
  Callable<List<List<@Nullable Object>>> prepare(Random literals) throws Exception;

  /** Runs SQL text on a kept connection, and fetches every value. */
  static Contender sql(Connection connection, Function<Random, String> text) {
    return literals -> {
      String sql = text.apply(literals);
      return () -> fetch(connection, sql);
    };
  }

  /** The rows of a statement: none unless it is a query. */
  static List<List<@Nullable Object>> fetch(Connection connection, String sql) throws SQLException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        int width = result.getMetaData().getColumnCount();
        while (result.next()) {
          @Nullable Object[] row = new Object[width];
          for (int i = 0; i < width; i++) {
            row[i] = result.getObject(i + 1);
          }
          rows.add(Arrays.asList(row));
        }
      }
    }
    return rows;
  }
}
