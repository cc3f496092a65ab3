package dev.sluice.hive.format;

import dev.sluice.spi.data.BatchBuilder;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded rows of any types, and the files that hold them. */
public final class RandomRows {
  public static final String SCALARS =
      "b BOOLEAN, t TINYINT, s SMALLINT, i INT, l BIGINT, f FLOAT, d DOUBLE, small DECIMAL(7,2), medium DECIMAL(18,4),"
          + " wide DECIMAL(38,6), name STRING, code CHAR(5), bin BINARY, day DATE, at TIMESTAMP";
  public static final String NESTED =
      "a ARRAY<INT>, aa ARRAY<ARRAY<STRING>>, m MAP<STRING, ARRAY<DOUBLE>>, st STRUCT<x:BIGINT, y:STRUCT<z:STRING, w:ARRAY<STRUCT<v:DATE>>>>";

  private final Random random;
  private final List<Column> columns;
  private final List<List<Object>> rows = new ArrayList<>();

  /** The first rows have few distinct values and no NULLs, so that encodings change on the way. */
  public RandomRows(String declared, int count, long seed) {
    random = new Random(seed);
    columns = Reading.columns(declared);
    for (int row = 0; row < count; row++) {
      boolean plain = row < count / 3;
      rows.add(columns.stream().map(column -> value(column.type(), plain)).toList());
    }
  }

  public List<Object> expected() {
    return rows.stream().map(Reading::plain).toList();
  }

  public LoadedBatch batch() {
    BatchBuilder batch = new BatchBuilder(columns);
    rows.forEach(batch::add);
    return batch.build();
  }

  public byte[] write(FileFormat format) throws IOException {
    return write(format, columns, rows);
  }

  public static byte[] write(FileFormat format, List<Column> columns, List<? extends List<?>> rows)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (FormatWriter writer = FormatWriter.open(format, columns, out, bytes -> {})) {
      for (int from = 0; from < rows.size(); from += 1500) {
        BatchBuilder batch = new BatchBuilder(columns);
        rows.subList(from, Math.min(rows.size(), from + 1500)).forEach(batch::add);
        writer.append(batch.build());
      }
      writer.finish();
    }
    return out.toByteArray();
  }

  private Object value(Type type, boolean plain) {
    if (!plain && random.nextInt(6) == 0) {
      return null;
    }
    long bits = plain ? random.nextInt(20) : random.nextLong() >> random.nextInt(64);
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case TINYINT -> (long) (byte) bits;
      case SMALLINT -> (long) (short) bits;
      case INT -> (long) (int) bits;
      case BIGINT -> bits;
      case FLOAT -> (double) (bits / 7f);
      case DOUBLE -> bits / 7.0;
      case DECIMAL ->
          new BigDecimal(
              BigInteger.valueOf(bits).pow(3).remainder(BigInteger.TEN.pow(type.precision())),
              type.scale());
      case CHAR -> "c" + (bits & 255);
      case VARCHAR -> bits == 3 ? "é東😀" : "name " + Long.toString(bits, 36);
      case BINARY -> BigInteger.valueOf(bits).toByteArray();
      case DATE -> LocalDate.ofEpochDay(bits % 700_000);
      case TIMESTAMP, INSTANT ->
          Values.fromLong(type, bits % 60_000_000_000_000L * 1001 + (bits < 0 ? -1_000_000 : 0));
      case ARRAY ->
          IntStream.range(0, random.nextInt(4)).mapToObj(i -> value(type.child(0), plain)).toList();
      case STRUCT -> type.fields().stream().map(field -> value(field.type(), plain)).toList();
      default -> {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int i = random.nextInt(3); i > 0; i--) {
          map.put(value(type.child(0), true), value(type.child(1), plain));
        }
        yield map;
      }
    };
  }
}
