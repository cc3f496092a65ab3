package dev.sluice.sql.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.Storage;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandParserTest {
  private static Command parse(String sql) {
    return CommandParser.parse(sql).command();
  }

  private static TableDefinition definition(String sql) {
    return ((Command.CreateTable) parse(sql)).definition();
  }

  @Test
  void readsEveryClauseOfAnOlapTable() {
    TableDefinition table =
        definition(
            """
            create table T (Address VARCHAR(80) NOT NULL, `Chain` int comment 'x', index char(2),
              INDEX i1 (chain) USING BITMAP,
              INDEX I2 (body) USING INVERTED PROPERTIES ("parser" = "english"))
            UNIQUE KEY (address)
            PARTITION BY RANGE (d) (PARTITION p1 VALUES LESS THAN ('2025-01-01'),
              PARTITION p2 VALUES LESS THAN (-5), PARTITION p3 VALUES LESS THAN MAXVALUE)
            DISTRIBUTED BY HASH (address) BUCKETS 128 PROPERTIES ("replication_num" = "1");
            """);
    assertThat(table.columns())
        .containsExactly(
            new Column("address", Type.varchar(80), false),
            new Column("Chain", Type.INT),
            new Column("index", Type.character(2)));
    assertThat(table.indexes())
        .containsExactly(
            new Index("i1", "chain", Index.Kind.BITMAP, Optional.empty()),
            new Index("i2", "body", Index.Kind.INVERTED, Optional.of(Tokenizer.ENGLISH)));
    assertThat(table.key()).contains(new Key(List.of("address"), true));
    assertThat(table.distribution()).contains(new Distribution(List.of("address"), 128));
    assertThat(((Partitioning.ByRange) table.partitioning().orElseThrow()).ranges())
        .extracting(range -> range.lessThan().orElse("none"))
        .containsExactly("2025-01-01", "-5", "none");
    assertThat(table.properties()).isEqualTo(Map.of("replication_num", "1"));
    assertThat(table.storage()).isEmpty();
  }

  @Test
  void backslashEscapesOnlyInRowFormatsAndProperties() {
    TableDefinition table =
        definition(
            """
            CREATE EXTERNAL TABLE t (a STRING)
            ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' ESCAPED BY '\\\\'
              COLLECTION ITEMS TERMINATED BY '\\002' MAP KEYS TERMINATED BY ';' NULL DEFINED AS '\\\\N'
              WITH SERDEPROPERTIES ("quoteChar" = "\\"", 'q' = '\\'''', 'u' = '\\u00fe')
            STORED AS textfile LOCATION 'c:\\temp\\' TBLPROPERTIES ('a' = '\\n')
            """);
    Map<String, String> serde =
        Map.of(
            "field.delim", "\t",
            "escape.delim", "\\",
            "collection.delim", "\2",
            "mapkey.delim", ";",
            "serialization.null.format", "\\N",
            "quoteChar", "\"",
            "q", "''",
            "u", "þ");
    assertThat(table.storage())
        .contains(
            new Storage(
                true, Optional.of("TEXTFILE"), Optional.of("c:\\temp\\"), Optional.empty(), serde));
    assertThat(table.properties()).isEqualTo(Map.of("a", "\n"));
  }

  @Test
  void escapedTextReadsBackAsItWas() {
    Random random = new Random(1);
    String alphabet = "\\'\"0179nut;)\0\1\t\n\r é";
    for (int round = 0; round < 500; round++) {
      String text =
          random
              .ints(random.nextInt(8), 0, alphabet.length())
              .mapToObj(i -> alphabet.substring(i, i + 1))
              .collect(Collectors.joining());
      String literal = Quotes.escapedText(text, random.nextBoolean() ? '"' : '\'');
      assertThat(definition("CREATE TABLE t TBLPROPERTIES ('k' = " + literal + ");").properties())
          .isEqualTo(Map.of("k", text));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          datetime(6)                         | TIMESTAMP
          timestamp with local time zone      | TIMESTAMP WITH LOCAL TIME ZONE
          double precision                    | DOUBLE
          numeric( 38 )                       | DECIMAL(38,0)
          varchar                             | STRING
          map<string,array<struct<a:int,`B c` real>>> | MAP<STRING, ARRAY<STRUCT<a INT, `B c` FLOAT>>>
          """)
  void readsTypes(String written, String meant) {
    assertThat(definition("CREATE TABLE t (c " + written + ")").columns().get(0).type())
        .hasToString(meant);
  }

  @Test
  void queryKeepsItsLineAndColumn() {
    Command.Insert insert = (Command.Insert) parse("INSERT INTO t\n(a, b) (SELECT 1, 2); -- done");
    assertThat(insert.columns()).containsExactly("a", "b");
    assertThat(insert.query().text()).isEqualTo(" ".repeat(13) + "\n       (SELECT 1, 2)");
  }

  @Test
  void updateKeepsEachExpressionWhole() {
    Command.Change update =
        (Command.Change)
            parse("UPDATE c.s.t x SET x.b = f(a, ','), A = (SELECT 1 WHERE z) -- c\nWHERE a > ?");
    assertThat(update.alias()).contains("x");
    assertThat(update.assignments()).hasToString("{b=f(a, ','), a=(SELECT 1 WHERE z)}");
    assertThat(update.where().orElseThrow()).hasToString("a > ?");
  }

  @Test
  void hintsInTextAreText() {
    ParsedStatement parsed =
        CommandParser.parse(
            "SELECT /*+ SET_VAR(a=1, \"B\"='x y') SET_VAR(c=-2) */ '/*+ SET_VAR(d=1) */;'");
    assertThat(parsed.hints()).isEqualTo(Map.of("a", "1", "b", "x y", "c", "-2"));
    assertThat(((Command.Query) parsed.command()).text()).matches("SELECT +'/\\*\\+.*;'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELEC 1                                     | 1  | Did not expect SELEC
          ~~                                          | 1  | ends too early
          SHOW TABELS                                 | 6  | Expected CATALOGS, SCHEMAS, TABLES
          SELECT 1; SELECT 2                          | 11 | second statement
          DELETE FROM t WHER                          | 15 | Expected WHERE or the end
          DELETE FROM t WHERE                         | 20 | Expected an expression
          DELETE FROM t WHERE a) OR (b                | 22 | Did not expect )
          UPDATE t SET a = 1, a = 2                   | 21 | set twice
          CREATE TABLE t (a INT b INT)                | 23 | ',' or ')'
          CREATE TABLE t (a INTT)                     | 19 | intt is not a type
          CREATE TABLE t (a DECIMAL(39))              | 19 | up to 38 digits
          CREATE TABLE t (a INT) LOCATION 'a' LOCATION 'b' | 37 | given twice
          CREATE TABLE t (a INT, INDEX i (a, b) USING BITMAP) | 34 | one column
          CREATE TABLE t ROW FORMAT DELIMITED ESCAPED BY '\\' | 48 | any backslash
          CREATE TABLE t AS DROP                      | 19 | SELECT, WITH or VALUES
          INSERT OVERWRITE t SELECT 1                 | 8  | Expected INTO
          EXPLAIN DROP TABLE t                        | 9  | EXPLAIN takes a query
          DROP TABLE a.b.c.d                          | 17 | end of the statement
          SET a = 1 2                                 | 11 | Did not expect 2
          SELECT /*+ SET_VAR(a) */ 1                  | 21 | Expected '='
          """)
  void errorPointsAtThePlace(String sql, int column, String advice) {
    assertThatThrownBy(() -> parse(sql)).hasMessageContainingAll("column " + column + ":", advice);
  }

  @Test
  void deepTypeIsRefused() {
    assertThatThrownBy(() -> parse("CREATE TABLE t (a " + "array<".repeat(100_000)))
        .hasMessageContaining("nests too deeply");
  }

  @Test
  void anyDamageGivesACommandOrAClearError() {
    List<String> statements =
        List.of(
            "CREATE TABLE IF NOT EXISTS a.b (x MAP<INT, STRUCT<a: DECIMAL(3,1)>>, INDEX i (x) USING INVERTED"
                + " PROPERTIES ('parser' = 'none')) PARTITIONED BY (d DATE) ROW FORMAT SERDE 's\\'' AS (SELECT 1)",
            "ALTER TABLE t ADD IF NOT EXISTS PARTITION (a = DATE '2020-01-01', b = -1) LOCATION 'x'",
            "EXPLAIN ANALYZE UPDATE /*+ SET_VAR(a=1) */ t u SET u.a = b[1], `c` = \"d\" WHERE (e);",
            "INSERT INTO TABLE t PARTITION (a = 1, b) (c) VALUES (?)");
    Random random = new Random(2);
    for (int round = 0; round < 20_000; round++) {
      String whole = statements.get(round % statements.size());
      int from = random.nextInt(whole.length());
      String sql = whole.substring(0, from) + whole.substring(random.nextInt(whole.length() + 1));
      try {
        parse(sql);
      } catch (SluiceException e) {
        assertThat(e.kind()).as(sql).isEqualTo(SluiceException.Kind.USER_ERROR);
      }
    }
  }
}
