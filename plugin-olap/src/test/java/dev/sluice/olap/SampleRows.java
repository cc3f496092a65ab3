package dev.sluice.olap;

import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A table with every type and every kind of page, whose rows follow from their numbers. */
public final class SampleRows {
  public static final Column NAME = new Column("name", Type.varchar(20));
  public static final Column NUMBER = new Column("number", Type.INT, false);
  public static final Column COLOR = new Column("color", Type.STRING);
  public static final Column TEXT = new Column("text", Type.STRING);
  public static final TableDefinition DEFINITION =
      TableDefinition.of(
              TestCatalog.TABLE,
              List.of(
                  NAME,
                  NUMBER,
                  COLOR,
                  TEXT,
                  new Column("flag", Type.BOOLEAN),
                  new Column("tiny", Type.TINYINT),
                  new Column("small", Type.SMALLINT),
                  new Column("big", Type.BIGINT),
                  new Column("single", Type.FLOAT),
                  new Column("ratio", Type.DOUBLE),
                  new Column("price", Type.decimal(12, 2)),
                  new Column("wide", Type.decimal(38, 3)),
                  new Column("code", Type.character(4)),
                  new Column("raw", Type.BINARY),
                  new Column("users", Type.BITMAP),
                  new Column("day", Type.DATE),
                  new Column("seen", Type.TIMESTAMP),
                  new Column("sent", Type.INSTANT),
                  new Column(
                      "nested",
                      Type.parse(
                          "struct<tags:array<string>, prices:map<int, decimal(5,1)>, ratio:double>"))))
          .withKey(new Key(List.of("name", "number"), true));

  private SampleRows() {}

  public static List<List<Object>> rows(int from, int to) {
    return IntStream.range(from, to).mapToObj(SampleRows::row).toList();
  }

  /** The rows as sorted text, since arrays of bytes are not equal by content. */
  public static List<String> shown(List<List<Object>> rows) {
    return rows.stream().map(row -> Arrays.deepToString(row.toArray())).sorted().toList();
  }

  private static List<Object> row(int number) {
    long n = number;
    LocalDateTime time = LocalDateTime.of(1969, 12, 31, 23, 0).plusNanos(n * 61_000_001_000L);
    List<Object> row =
        TestCatalog.row(
            "name" + n,
            n,
            "color" + n % 3,
            "some words that repeat, some words that repeat " + n,
            n % 2 == 0,
            n % 200 - 100,
            -n,
            n * 0x9E3779B97F4A7C15L,
            n / 4.0,
            n == 1 ? -0.0 : n == 2 ? Double.NaN : -n / 3.0,
            BigDecimal.valueOf(n * 101, 2),
            BigDecimal.valueOf(n - 5).multiply(BigDecimal.TEN.pow(number % 2 * 28)).setScale(3),
            "é" + n % 7,
            new byte[] {(byte) n, 0, -1},
            new byte[8],
            time.toLocalDate().plusDays(n),
            time,
            time.toInstant(ZoneOffset.UTC),
            TestCatalog.row(
                TestCatalog.row("tag" + n, null),
                Map.of(n, BigDecimal.valueOf(n, 1)),
                n % 2 == 0 ? null : Double.valueOf(0.5)));
    for (int place = 2; place < row.size(); place++) {
      row.set(place, (number + place) % 11 == 0 ? null : row.get(place));
    }
    return row;
  }
}
