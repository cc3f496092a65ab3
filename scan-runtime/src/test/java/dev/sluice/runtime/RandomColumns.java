package dev.sluice.runtime;

import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Seeded values that favour the edges of their types, in every encoding that a connector may use.
 */
public final class RandomColumns {
  public static final List<Type> SCALARS =
      List.of(
          Type.BOOLEAN,
          Type.TINYINT,
          Type.INT,
          Type.BIGINT,
          Type.DOUBLE,
          Type.decimal(12, 2),
          Type.decimal(38, 4),
          Type.STRING,
          Type.DATE);
  public static final Comparator<Object> NULLS_LAST = Comparator.nullsLast(Values::compare);

  private static final List<String> PIECES =
      List.of("a", "b", "ab", "é", "中", "😀", "\uFFFD", "\0", "%", "_", "abababab");

  private final Random random;

  public RandomColumns(Random random) {
    this.random = random;
  }

  public <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** A value that is not NULL. A number has up to about {@code bits} bits. */
  public Object value(Type type, int bits) {
    BigInteger digits = new BigInteger(bits, random).subtract(BigInteger.ONE.shiftLeft(bits - 1));
    long whole =
        bits >= 64 && random.nextInt(4) == 0
            ? oneOf(List.of(Long.MIN_VALUE, Long.MAX_VALUE, -1L, 0L))
            : digits.longValue();
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case TINYINT -> (long) (byte) whole;
      case INT -> (long) (int) whole;
      case BIGINT -> whole;
      case DOUBLE ->
          random.nextInt(8) == 0
              ? oneOf(
                  List.of(
                      Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY))
              : (Object) (whole / 4.0);
      case DECIMAL ->
          new BigDecimal(digits.remainder(BigInteger.TEN.pow(type.precision())), type.scale());
      case DATE -> LocalDate.ofEpochDay(whole % 100_000);
      case ARRAY ->
          Arrays.asList(
              value(type.child(0), 2), random.nextBoolean() ? null : value(type.child(0), 2));
      default ->
          (bits > 64 ? "x".repeat(120) : "")
              + Stream.generate(() -> oneOf(PIECES))
                  .limit(random.nextInt(Math.min(bits, 7)))
                  .collect(Collectors.joining());
    };
  }

  /** Values of one magnitude, with no NULLs, some, or nothing else. */
  public List<Object> values(Type type, int count) {
    int bits = oneOf(List.of(1, 3, 3, 8, 8, 13, 31, 62, 64, 100));
    double nulls = oneOf(List.of(0.0, 0.0, 0.0, 0.1, 0.1, 0.5, 1.0));
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      values.add(random.nextDouble() < nulls ? null : value(type, bits));
    }
    return count > 0 && random.nextInt(10) == 0
        ? Collections.nCopies(count, values.get(0))
        : values;
  }

  /** Batches of one shape. Some share their dictionaries with the batch before. */
  public List<LoadedBatch> batches(List<Type> types, int batchCount, int maxRows) {
    List<LoadedBatch> batches = new ArrayList<>();
    for (int i = 0; i < batchCount; i++) {
      int count = 1 + random.nextInt(maxRows);
      List<Vector> columns = new ArrayList<>();
      for (Type type : types) {
        if (i > 0
            && batches.get(i - 1).column(columns.size()) instanceof DictionaryVector before
            && random.nextBoolean()) {
          columns.add(
              new DictionaryVector(
                  before.dictionary(),
                  count,
                  random.ints(count, 0, before.dictionary().size()).toArray()));
        } else {
          columns.add(encode(type, values(type, count)));
        }
      }
      batches.add(new LoadedBatch(count, columns));
    }
    return batches;
  }

  public Vector encode(Type type, List<Object> values) {
    List<Object> distinct = new ArrayList<>(new LinkedHashSet<>(values));
    if (distinct.size() == 1 && random.nextBoolean()) {
      return ConstantVector.of(type, distinct.get(0), values.size());
    } else if (random.nextBoolean()) {
      return flat(type, values);
    }
    Map<Object, Integer> ids = new HashMap<>();
    distinct.forEach(value -> ids.put(value, ids.size()));
    distinct.addAll(values(type, 2));
    return new DictionaryVector(
        flat(type, distinct), values.size(), values.stream().mapToInt(ids::get).toArray());
  }

  public static List<List<Object>> rows(List<LoadedBatch> batches) {
    return batches.stream()
        .flatMap(batch -> IntStream.range(0, batch.rowCount()).mapToObj(batch::row))
        .toList();
  }

  public static List<Object> list(Vector vector) {
    return IntStream.range(0, vector.size()).mapToObj(vector::get).toList();
  }

  /** Leaves rubbish under NULLs and past the end, where a vector promises nothing. */
  private Vector flat(Type type, List<Object> values) {
    VectorBuilder builder = VectorBuilder.of(type, values.size() + 3);
    values.forEach(builder::append);
    Vector vector = builder.build();
    if (vector instanceof LongVector longs) {
      for (int i = 0; i < longs.values().length; i++) {
        if (i >= values.size() || values.get(i) == null) {
          longs.values()[i] = oneOf(List.of(0L, 1L, Long.MIN_VALUE, Long.MAX_VALUE));
        }
      }
    }
    return vector;
  }
}
