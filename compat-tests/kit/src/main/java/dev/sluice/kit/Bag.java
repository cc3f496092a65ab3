package dev.sluice.kit;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.data.BatchBuilder;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.type.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows in no order, compared by value. */
final class Bag {
  private static final int SHOWN = 3;

  private final Map<Object, Integer> counts = new LinkedHashMap<>();

  Bag(List<? extends List<?>> rows) {
    rows.forEach(row -> counts.merge(requireNonNull(comparable(row)), 1, Integer::sum));
  }

  static LoadedBatch batch(List<Column> columns, List<? extends List<?>> rows) {
    BatchBuilder builder = new BatchBuilder(columns);
    rows.forEach(builder::add);
    return builder.build();
  }

  static List<List<@Nullable Object>> rows(LoadedBatch batch) {
    return IntStream.range(0, batch.rowCount()).mapToObj(batch::row).toList();
  }

  /** Fails a rule unless the same rows come the same number of times. */
  static void requireSame(
      Rule rule, String when, List<? extends List<?>> expected, List<? extends List<?>> actual) {
    requireNoneMissing(rule, when, expected, actual);
    requireNoneExtra(rule, when, expected, actual);
  }

  static void requireNoneMissing(
      Rule rule, String when, List<? extends List<?>> expected, List<? extends List<?>> actual) {
    requireEmpty(rule, when + ", rows are missing", new Bag(expected).without(new Bag(actual)));
  }

  static void requireNoneExtra(
      Rule rule, String when, List<? extends List<?>> expected, List<? extends List<?>> actual) {
    requireEmpty(
        rule, when + ", rows are wrong or repeated", new Bag(actual).without(new Bag(expected)));
  }

  private static void requireEmpty(Rule rule, String what, List<Object> rows) {
    if (!rows.isEmpty()) {
      throw rule.broken(
          what + ": " + rows.size() + ", such as " + rows.subList(0, Math.min(SHOWN, rows.size())));
    }
  }

  private List<Object> without(Bag other) {
    List<Object> rest = new ArrayList<>();
    counts.forEach(
        (row, count) ->
            rest.addAll(
                Collections.nCopies(Math.max(0, count - other.counts.getOrDefault(row, 0)), row)));
    return rest;
  }

  private static @Nullable Object comparable(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    } else if (value instanceof Double number) {
      // Adding zero turns -0.0 into 0.0, which the SPI holds equal.
      return number + 0.0;
    } else if (value instanceof List<?> list) {
      return list.stream().map(Bag::comparable).toList();
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> comparable(Arrays.asList(entry.getKey(), entry.getValue())))
          .collect(Collectors.toSet());
    }
    return value;
  }
}
