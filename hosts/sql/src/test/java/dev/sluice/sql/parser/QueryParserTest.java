package dev.sluice.sql.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.dialect.AnsiSqlDialect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryParserTest {
  private static String parsed(String sql) {
    return QueryParser.parse(sql).toSqlString(AnsiSqlDialect.DEFAULT).getSql().replace('\n', ' ');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          select `A b`, "C""d", Ee from T         | SELECT `A b`, `C"d`, `ee` FROM `t`
          select 이름, größe from t               | SELECT `이름`, `größe` FROM `t`
          select 'a\\b' -- c                      | SELECT 'a\\b'
          select /*+ x(y) */ 1 /* z */            | SELECT 1
          select a match 'x' or b match_all 'y'   | SELECT `a` MATCH_ANY 'x' OR `b` MATCH_ALL 'y'
          select not a match_phrase 'x'           | SELECT NOT `a` MATCH_PHRASE 'x'
          select a <=> b                          | SELECT `a` IS NOT DISTINCT FROM `b`
          select * from numbers("number"="5")     | SELECT * FROM TABLE(`numbers`('number', '5'))
          select cast(a as string), cast(a as float) | SELECT CAST(`a` AS VARCHAR), CAST(`a` AS REAL)
          select cast(a as array<array<datetime>>)| SELECT CAST(`a` AS TIMESTAMP ARRAY ARRAY)
          select cast(a as struct<x:int, y binary>) | SELECT CAST(`a` AS ROW(`x` INTEGER NULL, `y` VARBINARY NULL))
          select year(date), position('a' in value) | SELECT YEAR(`date`), POSITION('a' IN `value`)
          select date '2024-01-31' + interval '1' day day | SELECT DATE '2024-01-31' + INTERVAL '1' DAY AS `day`
          select extract(year from date), count(*) count | SELECT EXTRACT(YEAR FROM `date`), COUNT(*) AS `count`
          """)
  void parsesAs(String sql, String expected) {
    assertThat(parsed(sql)).isEqualToIgnoringCase(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t tablesample (10 percent) repeatable 7 as a",
        "t a tablesample (10 percent) repeatable 7",
        "t as a tablesample bernoulli (10) repeatable (7)"
      })
  void sampleBecomesATableHint(String from) {
    assertThat(parsed("select * from " + from))
        .contains("`sample`('PERCENT', '10', '7')", "AS `a`");
  }

  @Test
  void everyUnreservedKeywordWorksAsAName() {
    assertThat(List.of("year", "month", "day", "value", "user", "position", "date"))
        .noneMatch(QueryParser::isReserved);
    String template =
        "select @, t.@, (@), @ + 1, (@ - 1), f(@), max(@) @, 1 as @, case when @ then @ else @ end,"
            + " cast(@ as int) from @ t join s.@ @ on @ = @ where @ in (@, @) and @ is null"
            + " and @ like 'a' and @ between @ and @ group by @, @ order by @ desc, @ limit 1";
    String expected = parsed(template.replace("@", "zzz"));
    List<String> failed = new ArrayList<>();
    for (String keyword : QueryParser.keywords()) {
      if (!QueryParser.isReserved(keyword)) {
        try {
          assertThat(parsed(template.replace("@", keyword)))
              .isEqualTo(expected.replace("zzz", keyword.toLowerCase(Locale.ROOT)));
        } catch (SluiceException | AssertionError e) {
          failed.add(keyword + ": " + e.getMessage());
        }
      }
    }
    assertThat(failed).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          select a, from t                  | column 11 | Did not expect from
          select a from t where             | column 22 | ends too early
          select a from t where a = = 1     | column 27 | Did not expect =
          select a b c from t               | column 12 | Did not expect c
          select (a + 1 from t              | column 15 | Did not expect from
          select a from t order a           | column 23 | Did not expect a
          select 'abc from t                | column 8  | never closed
          select ‘abc’                      | column 8  | typographic quote
          select 7 // 2                     | column 10 | comment starts with
          select a # b                      | column 10 | Did not expect #
          select a, group from t            | column 11 | backticks
          delete from t                     | column 1  | Expected a query
          """)
  void errorPointsAtThePlace(String sql, String place, String advice) {
    assertThatThrownBy(() -> QueryParser.parse(sql))
        .hasMessageContainingAll("line 1, " + place + ":", advice);
  }

  @Test
  void errorShowsItsLineWithACaret() {
    assertThatThrownBy(() -> QueryParser.parse("select a\r\n\tfrom t t2 t3\r\nwhere a"))
        .hasMessageStartingWith(
            "Syntax error at line 2, column 12:\n  from t t2 t3\n            ^\n");
  }

  @Test
  void longChainOfOrIsBalancedInOrder() {
    String chain =
        IntStream.range(0, Limits.MAX_OPERATORS / 2)
            .mapToObj(i -> "`a` = " + i)
            .collect(Collectors.joining(" OR "));
    SqlSelect select = (SqlSelect) QueryParser.parse("select 1 from t where " + chain);
    assertThat(select.getWhere().toString().replaceAll("[()]", "")).isEqualTo(chain);
  }

  @Test
  void textPastTheLimitsIsRefused() {
    List<String> statements =
        List.of(
            "select " + "(".repeat(100_000) + "1" + ")".repeat(100_000),
            "select " + "case when a then ".repeat(500) + "1" + " end".repeat(500),
            "select 1" + " + 1".repeat(1000),
            "select 1" + " or a".repeat(100_000),
            "select " + "not ".repeat(5000) + "a",
            "select cast(a as " + "array<".repeat(9000) + "int",
            "select 1" + " union all select 1".repeat(5000),
            "select '" + "x".repeat(Limits.MAX_LENGTH) + "'");
    for (String sql : statements) {
      assertThatThrownBy(() -> QueryParser.parse(sql))
          .as(sql.substring(0, 30))
          .isInstanceOfSatisfying(
              SluiceException.class,
              e -> assertThat(e.kind()).isEqualTo(SluiceException.Kind.LIMIT_EXCEEDED));
    }
  }

  @Test
  void nestingAtTheLimitParses() {
    int depth = Limits.MAX_NESTING;
    assertThat(parsed("select " + "(".repeat(depth) + "1" + ")".repeat(depth)))
        .isEqualTo("SELECT 1");
  }
}
