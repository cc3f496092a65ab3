package dev.sluice.runtime.aggregate;

import static dev.sluice.runtime.aggregate.AggregateFunction.ANY_VALUE;
import static dev.sluice.runtime.aggregate.AggregateFunction.AVG;
import static dev.sluice.runtime.aggregate.AggregateFunction.BITMAP_UNION;
import static dev.sluice.runtime.aggregate.AggregateFunction.COUNT;
import static dev.sluice.runtime.aggregate.AggregateFunction.MAX;
import static dev.sluice.runtime.aggregate.AggregateFunction.MIN;
import static dev.sluice.runtime.aggregate.AggregateFunction.SINGLE_VALUE;
import static dev.sluice.runtime.aggregate.AggregateFunction.SUM;
import static dev.sluice.runtime.aggregate.AggregateFunction.SUM_OR_ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sluice.runtime.RandomColumns;
import dev.sluice.runtime.bitmap.Bitmap;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.ScanRuntime;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.data.BatchBuilder;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AggregatorTest {
  private static final Type WIDE = Type.decimal(38, 4);

  private final Random random = new Random(8);
  private final RandomColumns data = new RandomColumns(random);

  @AutoClose private final ScanRuntime runtime = new ScanRuntime(ScanRuntime.Options.defaults());
  private final Execution execution = runtime.begin("tester", PropertyValues.DEFAULTS);

  @Test
  void lanesWithManyGroupsMergeThoseTheyShareAndKeepTheRest() {
    List<Aggregator> lanes = new ArrayList<>();
    Map<List<Object>, Long> expected = new HashMap<>();
    List<Type> types = List.of(Type.STRING, Type.BIGINT);
    for (int step : new int[] {2, 3}) {
      BatchBuilder rows =
          new BatchBuilder(types.stream().map(type -> new Column(type.toString(), type)).toList());
      for (long i = 0; i < 100_000; i++) {
        List<Object> key = List.of("key" + i * step % 1000, i * step * 1_000_003);
        rows.add(key);
        expected.merge(key, 1L, Long::sum);
      }
      Aggregate count = Aggregate.of(AggregateFunction.COUNT, 1, Type.BIGINT);
      lanes.add(new Aggregator(types, List.of(0, 1), List.of(count), bytes -> {}));
      lanes.get(lanes.size() - 1).add(Rows.of(rows.build()));
    }
    Aggregator total = Aggregator.mergeAll(lanes, execution);
    total.complete(() -> {});
    Map<List<Object>, Object> counts =
        RandomColumns.rows(List.of(total.results(0, total.groupCount()).own())).stream()
            .collect(Collectors.toMap(row -> row.subList(0, 2), row -> row.get(2)));
    assertThat(counts.equals(expected)).isTrue();
  }

  @Test
  void mergedLanesAgreeWithGroupingInAMap() {
    for (int round = 0; round < 1200; round++) {
      Type input = data.oneOf(RandomColumns.SCALARS);
      List<Type> types =
          List.of(
              data.oneOf(RandomColumns.SCALARS),
              data.oneOf(RandomColumns.SCALARS),
              input,
              Type.BOOLEAN);
      List<Integer> keys = List.of(0, 1).subList(0, random.nextInt(3));
      boolean summable = input.isInteger() || input.kind() == Type.Kind.DECIMAL;
      AggregateFunction function =
          data.oneOf(
              summable
                  ? List.of(COUNT, MIN, MAX, SUM, SUM_OR_ZERO, AVG)
                  : List.of(COUNT, MIN, MAX));
      Type type =
          function == COUNT ? Type.BIGINT : function == MIN || function == MAX ? input : WIDE;
      Aggregate aggregate =
          new Aggregate(
              function,
              2,
              random.nextInt(3) == 0,
              random.nextInt(3) == 0 ? 3 : Aggregate.NONE,
              type);
      List<LoadedBatch> batches = data.batches(types, random.nextInt(6), 40);

      Map<List<Object>, List<Object>> groups = new TreeMap<>(Values::compare);
      if (keys.isEmpty()) {
        groups.put(List.of(), new ArrayList<>());
      }
      for (List<Object> row : RandomColumns.rows(batches)) {
        List<Object> values =
            groups.computeIfAbsent(row.subList(0, keys.size()), key -> new ArrayList<>());
        if (row.get(2) != null
            && (aggregate.filter() == Aggregate.NONE || Objects.equals(row.get(3), true))) {
          values.add(row.get(2));
        }
      }
      List<List<Object>> actual = run(types, keys, aggregate, batches);
      assertThat(actual).hasSize(groups.size());
      for (List<Object> row : actual) {
        Object expected = expected(aggregate, groups.remove(row.subList(0, keys.size())));
        assertThat(row.get(keys.size()))
            .as("%s", aggregate)
            .usingComparator(RandomColumns.NULLS_LAST)
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void onlyTheTotalOfASumMustFit() {
    assertThat(global(SUM, Type.BIGINT, Long.MAX_VALUE, Long.MAX_VALUE, -Long.MAX_VALUE, -7L))
        .isEqualTo(Long.MAX_VALUE - 7);
    assertThatThrownBy(() -> global(SUM, Type.BIGINT, Long.MAX_VALUE, 1L))
        .hasMessageContaining("overflow")
        .hasMessageContaining("9223372036854775808");
  }

  @Test
  void doublesSumAndAverage() {
    assertThat(global(SUM, Type.DOUBLE, 1.5, null, 2.0, 4.0)).isEqualTo(7.5);
    assertThat(global(AVG, Type.DOUBLE, 1.5, null, 2.0, 4.0)).isEqualTo(2.5);
    assertThat(global(AVG, Type.DOUBLE, null, null)).isNull();
  }

  @Test
  void varianceKeepsItsPrecisionUnderALargeMean() {
    Object[] values = {1e9 + 4, 1e9 + 7, null, 1e9 + 13, 1e9 + 16};
    assertThat((Double) global(AggregateFunction.VAR_SAMP, Type.DOUBLE, values))
        .isCloseTo(30, within(1e-5));
    assertThat((Double) global(AggregateFunction.VAR_POP, Type.DOUBLE, values))
        .isCloseTo(22.5, within(1e-5));
    assertThat(global(AggregateFunction.VAR_SAMP, Type.DOUBLE, 1.0)).isNull();
  }

  @Test
  void aSingleValueMayBeNullButNotTwo() {
    assertThat(global(SINGLE_VALUE, Type.STRING, "a")).isEqualTo("a");
    assertThat(global(SINGLE_VALUE, Type.STRING)).isNull();
    assertThatThrownBy(() -> global(SINGLE_VALUE, Type.STRING, "a", null))
        .hasMessageContaining("more than one row");
    assertThat(global(ANY_VALUE, Type.STRING, null, "a", null)).isEqualTo("a");
  }

  @Test
  void bitmapsUnite() {
    Object union =
        global(
            BITMAP_UNION,
            Type.BITMAP,
            new Bitmap().add(1).toBytes(),
            null,
            new Bitmap().add(1L << 40).add(1).toBytes());
    assertThat(union).isEqualTo(new Bitmap().add(1).add(1L << 40).toBytes());
  }

  @Test
  void groupsAreChargedAndGivenBack() {
    AtomicLong held = new AtomicLong();
    try (Aggregator aggregator =
        new Aggregator(
            List.of(Type.BIGINT),
            List.of(0),
            List.of(Aggregate.of(SUM, 0, Type.BIGINT)),
            held::set)) {
      aggregator.add(
          Rows.of(
              new LoadedBatch(
                  50_000,
                  List.of(
                      new LongVector(Type.BIGINT, 50_000, random.longs(50_000).toArray(), null)))));
      assertThat(held.get()).isBetween(50_000L * 40, 50_000L * 80);
    }
    assertThat(held).hasValue(0);
  }

  private Object global(AggregateFunction function, Type type, Object... values) {
    List<LoadedBatch> batches =
        Arrays.stream(values)
            .map(value -> new LoadedBatch(1, List.of(ConstantVector.of(type, value, 1))))
            .toList();
    return run(List.of(type), List.of(), Aggregate.of(function, 0, type), batches).get(0).get(0);
  }

  private List<List<Object>> run(
      List<Type> types, List<Integer> keys, Aggregate aggregate, List<LoadedBatch> batches) {
    List<Aggregator> lanes =
        Stream.generate(() -> new Aggregator(types, keys, List.of(aggregate), bytes -> {}))
            .limit(3)
            .toList();
    batches.forEach(batch -> data.oneOf(lanes).add(Rows.of(batch)));
    Aggregator total = Aggregator.mergeAll(lanes, execution);
    total.complete(() -> {});
    int half = total.groupCount() / 2;
    return RandomColumns.rows(
        List.of(
            total.results(0, half).own(), total.results(half, total.groupCount() - half).own()));
  }

  private static Object expected(Aggregate aggregate, List<Object> all) {
    TreeSet<Object> sorted = new TreeSet<>(Values::compare);
    sorted.addAll(all);
    Collection<Object> values = aggregate.distinct() ? sorted : all;
    Supplier<BigDecimal> sum =
        () ->
            values.stream()
                .map(value -> new BigDecimal(value.toString()))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    return switch (aggregate.function()) {
      case COUNT -> (long) values.size();
      case SUM_OR_ZERO -> sum.get();
      case SUM -> all.isEmpty() ? null : sum.get();
      case AVG ->
          all.isEmpty()
              ? null
              : sum.get()
                  .divide(BigDecimal.valueOf(values.size()), WIDE.scale(), RoundingMode.HALF_UP);
      case MIN -> sorted.pollFirst();
      default -> sorted.pollLast();
    };
  }
}
