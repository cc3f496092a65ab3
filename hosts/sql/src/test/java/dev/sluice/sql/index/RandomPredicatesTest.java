package dev.sluice.sql.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sql.testing.SqlFixture;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random trees over a table with NULLs, replaced and deleted rows, and several segments. */
class RandomPredicatesTest {
  private static final List<String> WORDS =
      List.of("red", "green", "blue", "fox", "dog", "x1", "rare");
  private static final List<String> NAMES =
      List.of("", "a", "hello", "hello2", "world", "zoo", "é", "中");
  private static final List<String> OPERATORS = List.of("=", "<>", "<", "<=", ">", ">=");
  private static final String COLUMNS =
      "id INT NOT NULL, a STRING, b INT, day DATE, price DECIMAL(8,2), body STRING, plain INT";
  private static final String INDEXES =
      "INDEX ia (a) USING BITMAP, INDEX ib (b) USING BITMAP, INDEX iday (day) USING INVERTED, INDEX ibody (body) USING INVERTED";

  @TempDir static Path directory;
  private final Random random = new Random(5);

  @Test
  void indexesChangeNoAnswer() {
    try (SqlFixture sql = SqlFixture.in(directory)) {
      sql.execute("CREATE SCHEMA olap.s", "USE olap.s");
      String layout =
          ") UNIQUE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS 2 PROPERTIES ('disable_auto_compaction' = 'true')";
      sql.execute(
          "CREATE TABLE indexed (" + COLUMNS + ", " + INDEXES + layout,
          "CREATE TABLE bare (" + COLUMNS + layout);
      sql.duck("CREATE TABLE indexed (" + COLUMNS + ", PRIMARY KEY (id))");
      for (int insert = 0; insert < 4; insert++) {
        String rows =
            IntStream.range(insert * 200, insert * 200 + 260)
                .mapToObj(this::row)
                .collect(Collectors.joining(", "));
        sql.execute("INSERT INTO indexed VALUES " + rows, "INSERT INTO bare VALUES " + rows);
        sql.duck("INSERT OR REPLACE INTO indexed VALUES " + rows);
      }
      for (String change :
          List.of(
              "DELETE FROM indexed WHERE b < 20 OR a = 'zoo' AND plain = 1",
              "UPDATE indexed SET b = b + 7, body = 'rare fox' WHERE a = 'hello'")) {
        sql.both(change);
        sql.execute(change.replace("indexed", "bare"));
      }
      sql.execute("ALTER TABLE indexed ADD INDEX iprice (price) USING BITMAP");
      compare(sql, 100);
      sql.execute("ALTER TABLE indexed COMPACT");
      compare(sql, 40);
    }
  }

  private void compare(SqlFixture sql, int trees) {
    Map<String, Integer> helped = new HashMap<>();
    for (int i = 0; i < trees; i++) {
      Condition tree = tree(3);
      String select = i % 3 == 0 ? "SELECT count(*) FROM " : "SELECT id, a FROM ";
      String query = select + "indexed WHERE " + tree.sluice();
      sql.assertSame(query, select + "indexed WHERE " + tree.duck());
      List<String> rows = sql.rows(query).stream().sorted().toList();
      String off =
          "/*+ SET_VAR("
              + pick(
                  List.of("enable_index_apply_compound_predicates", "enable_inverted_index_query"))
              + "=false) */";
      for (String other :
          List.of(
              select + "bare WHERE " + tree.sluice(),
              query.replaceFirst("SELECT", "SELECT " + off))) {
        assertThat(sql.rows(other).stream().sorted().toList()).as(other).isEqualTo(rows);
      }
      sql.counters(query)
          .forEach((counter, amount) -> helped.merge(counter, Long.signum(amount), Integer::sum));
    }
    assertThat(helped.get("RowsBitmapIndexFiltered")).isGreaterThan(trees / 8);
    assertThat(helped.get("RowsInvertedIndexFiltered")).isGreaterThan(trees / 8);
  }

  private String row(int id) {
    return Stream.of("a", "b", "day", "price", "body", "plain")
        .map(column -> random.nextInt(8) == 0 ? "NULL" : value(column))
        .collect(Collectors.joining(", ", "(" + id + ", ", ")"));
  }

  private String value(String column) {
    return switch (column) {
      case "a" -> "'" + pick(NAMES) + "'";
      case "b" -> Integer.toString(random.nextInt(300) - 10);
      case "day" -> "DATE '" + LocalDate.ofEpochDay(random.nextInt(30) - 10) + "'";
      case "price" -> BigDecimal.valueOf(25L * random.nextInt(20) - 100, 2).toString();
      case "body" ->
          "'"
              + String.join(pick(List.of(" ", ", ")), words(random.nextInt(6)))
                  .replace("fox", "Fox")
              + "'";
      default -> Integer.toString(random.nextInt(3));
    };
  }

  private List<String> words(int count) {
    return Stream.generate(() -> pick(WORDS)).limit(count).toList();
  }

  private Condition tree(int depth) {
    return switch (depth == 0 ? 5 : random.nextInt(6)) {
      case 0, 1 -> tree(depth - 1).join("AND", tree(depth - 1));
      case 2, 3 -> tree(depth - 1).join("OR", tree(depth - 1));
      case 4 -> tree(depth - 1).not();
      default ->
          leaf(
              pick(
                  List.of(
                      "a", "a", "b", "b", "b", "day", "price", "price", "body", "body", "plain")));
    };
  }

  private Condition leaf(String column) {
    int kind = random.nextInt(12);
    if (column.equals("body") && kind > 1) {
      return Condition.match(
          column,
          pick(List.of("MATCH", "MATCH_ANY", "MATCH_ALL", "MATCH_PHRASE")),
          words(1 + random.nextInt(3)));
    }
    String not = pick(List.of("", "NOT "));
    return Condition.of(
        switch (kind) {
          case 0 -> column + " IS " + not + "NULL";
          case 1, 2 ->
              column
                  + " "
                  + not
                  + "IN ("
                  + value(column)
                  + ", "
                  + value(column)
                  + pick(List.of(")", ")", ", NULL)"));
          case 3 -> column + " " + not + "BETWEEN " + value(column) + " AND " + value(column);
          default -> column + " " + pick(OPERATORS) + " " + value(column);
        });
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
