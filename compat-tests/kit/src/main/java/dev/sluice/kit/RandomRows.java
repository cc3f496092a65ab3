package dev.sluice.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Seeded rows for any table, from a small stock of each type's awkward values. */
final class RandomRows {
  private static final int PARTITION_VALUES = 3;
  private static final List<String> WORDS =
      List.of(
          "apple",
          "b",
          "Zebra",
          "",
          "it's 50%",
          "red apple pie",
          "The Quick fox",
          " a",
          "\u00e9t\u00e9",
          "\uff5e",
          "\ud83d\ude00");
  private static final List<String> DAYS =
      List.of("2024-02-29", "1970-01-01", "1969-12-31", "1900-01-01", "9999-12-31");

  private final Random random = new Random(1);
  private final TableDefinition definition;
  private long made;

  RandomRows(TableDefinition definition) {
    this.definition = definition;
  }

  List<List<@Nullable Object>> next(int count) {
    List<String> partitioning =
        definition.partitioning().map(Partitioning::columns).orElse(List.of());
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      List<@Nullable Object> row = new ArrayList<>();
      for (Column column : definition.columns()) {
        int choices = partitioning.contains(column.name()) ? PARTITION_VALUES : Integer.MAX_VALUE;
        row.add(row.isEmpty() ? unique(column.type()) : valueOrNull(column, choices));
      }
      rows.add(row);
    }
    return rows;
  }

  private Object unique(Type type) {
    return ValueText.parse(type, Long.toString(made++))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "The first column must hold unique numbers, but is " + type));
  }

  private @Nullable Object valueOrNull(Column column, int choices) {
    return column.nullable() && random.nextInt(6) == 0
        ? null
        : value(column.type(), random.nextInt(choices));
  }

  private Object value(Type type, int choice) {
    return switch (type.kind()) {
      case BOOLEAN -> choice % 2 == 0;
      case TINYINT -> integer(choice, Byte.MAX_VALUE);
      case SMALLINT -> integer(choice, Short.MAX_VALUE);
      case INT -> integer(choice, Integer.MAX_VALUE);
      case BIGINT -> integer(choice, Long.MAX_VALUE);
      case FLOAT, DOUBLE ->
          pick(
              choice,
              List.of(
                  1.5,
                  -2.25,
                  0.0,
                  -0.0,
                  1024.0,
                  Double.NaN,
                  Double.POSITIVE_INFINITY,
                  Double.NEGATIVE_INFINITY));
      case DECIMAL -> decimal(type, choice);
      case CHAR, VARCHAR -> string(type, pick(choice, WORDS));
      case BINARY -> pick(choice, WORDS).getBytes(UTF_8);
      case DATE -> LocalDate.parse(pick(choice, DAYS));
      case TIMESTAMP, INSTANT ->
          ValueText.parse(
                  type, pick(choice, DAYS) + pick(choice, List.of(" 00:00:00", " 23:59:59.999999")))
              .orElseThrow();
      case ARRAY -> Stream.generate(() -> field(type, 0)).limit(choice % 4).toList();
      case MAP ->
          choice % 3 == 0
              ? Map.of()
              : Collections.singletonMap(value(type.child(0), choice), field(type, 1));
      case STRUCT ->
          IntStream.range(0, type.fields().size()).mapToObj(i -> field(type, i)).toList();
      // The portable Roaring form of the empty set.
      case BITMAP -> new byte[Long.BYTES];
      default -> throw new IllegalArgumentException("The kit makes no values of type " + type);
    };
  }

  private @Nullable Object field(Type type, int index) {
    return valueOrNull(type.fields().get(index), Integer.MAX_VALUE);
  }

  private static long integer(int choice, long max) {
    return pick(choice, List.of(1L, 7L, -3L, 0L, 2L, 100L, -100L, max, -max - 1));
  }

  private static BigDecimal decimal(Type type, int choice) {
    BigInteger max = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
    List<BigInteger> digits =
        List.of(BigInteger.ONE, BigInteger.ZERO, BigInteger.valueOf(-5), max, max.negate());
    return new BigDecimal(pick(choice, digits), type.scale());
  }

  private static String string(Type type, String word) {
    int length = Math.min(type.precision(), word.codePointCount(0, word.length()));
    return word.substring(0, word.offsetByCodePoints(0, length)).stripTrailing();
  }

  private static <T> T pick(int choice, List<T> values) {
    return values.get(choice % values.size());
  }
}
