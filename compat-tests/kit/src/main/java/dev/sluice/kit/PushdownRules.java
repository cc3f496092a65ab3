package dev.sluice.kit;

import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules on what a request asks for: predicates, columns and a limit. */
final class PushdownRules {
  private static final int RANDOM_REQUESTS = 150;

  private final Fixture sample;
  private final Random random;
  private final RandomPredicates predicates;

  PushdownRules(Fixture sample, long seed) {
    this.sample = sample;
    this.random = new Random(seed);
    this.predicates = new RandomPredicates(sample.definition(), sample.rows(), random);
  }

  private interface Comparing {
    void require(
        String when, List<List<@Nullable Object>> expected, List<List<@Nullable Object>> actual);
  }

  /**
   * The kit checks all that is not guaranteed, so an extra row can only come from a false promise.
   */
  void guarantees() throws IOException {
    compareFiltered(
        (when, expected, actual) -> Bag.requireNoneExtra(Rule.GUARANTEES, when, expected, actual));
  }

  void noRowDropped() throws IOException {
    compareFiltered(
        (when, expected, actual) ->
            Bag.requireNoneMissing(Rule.NO_ROW_DROPPED, when, expected, actual));
  }

  /** Whether the connector guarantees any simple condition. */
  boolean guaranteesAnything() throws IOException {
    for (Predicate leaf : predicates.everyLeaf()) {
      try (Statement statement = sample.begin()) {
        Reading reading = statement.plan(ScanRequest.of(sample.name(), List.of(), List.of(leaf)));
        for (Split split : reading.splits()) {
          try (Scanner scanner = reading.open(split)) {
            if (scanner.next().isPresent() && !reading.guaranteed(scanner).isEmpty()) {
              return true;
            }
          }
        }
      }
    }
    return false;
  }

  void projection() throws IOException {
    List<List<Column>> outputs = new ArrayList<>();
    outputs.add(List.of());
    sample.columns().forEach(column -> outputs.add(List.of(column)));
    Stream.generate(() -> sample.someColumns(random)).limit(12).forEach(outputs::add);
    for (List<Column> output : outputs) {
      ScanRequest request = ScanRequest.of(sample.name(), output, List.of());
      Bag.requireSame(
          Rule.PROJECTION,
          "for the columns " + names(output),
          sample.expected(output, List.of()),
          sample.read(request));
    }
    for (int round = 0; round < 6; round++) {
      partialLoads();
    }
  }

  void limit() throws IOException {
    for (int round = 0; round < 30; round++) {
      long limit = List.of(1L, 2L, 10L, 500L, sample.rows().size() + 1L).get(round % 5);
      List<Predicate> conjuncts = round < 5 ? List.of() : predicates.conjuncts();
      List<Column> output = sample.someColumns(random);
      List<List<@Nullable Object>> passing = sample.expected(output, conjuncts);
      List<List<@Nullable Object>> actual =
          sample.read(ScanRequest.of(sample.name(), output, conjuncts).withLimit(limit));
      String when = "with the limit " + limit + " and the conjuncts " + conjuncts;
      Rule.LIMIT.require(
          actual.size() >= Math.min(limit, passing.size()),
          when + ", " + actual.size() + " of " + passing.size() + " passing rows came");
      Bag.requireNoneExtra(Rule.LIMIT, when, passing, actual);
    }
  }

  private void compareFiltered(Comparing comparing) throws IOException {
    for (Predicate leaf : predicates.everyLeaf()) {
      compare(comparing, List.of(leaf), sample.someColumns(random), List.of());
    }
    for (int round = 0; round < RANDOM_REQUESTS; round++) {
      List<Column> output = round % 10 == 0 ? List.of() : sample.someColumns(random);
      compare(
          comparing,
          predicates.conjuncts(),
          output,
          round % 3 == 0 ? predicates.runtimeFilter(output) : List.of());
    }
  }

  private void compare(
      Comparing comparing,
      List<Predicate> conjuncts,
      List<Column> output,
      List<Predicate> runtimeFilters)
      throws IOException {
    try (Statement statement = sample.begin()) {
      Reading reading = statement.plan(ScanRequest.of(sample.name(), output, conjuncts));
      reading.context().publish(runtimeFilters);
      comparing.require(
          "for "
              + names(output)
              + " where "
              + conjuncts
              + (runtimeFilters.isEmpty() ? "" : " and the runtime filter " + runtimeFilters),
          sample.expected(
              output, Stream.concat(conjuncts.stream(), runtimeFilters.stream()).toList()),
          reading.rows());
    }
  }

  /**
   * Loads each column for rows of its own, or not at all, and compares with a whole read of the
   * split.
   */
  private void partialLoads() throws IOException {
    try (Statement statement = sample.begin()) {
      Reading reading = statement.plan(sample.everything());
      for (Split split : reading.splits()) {
        List<List<@Nullable Object>> whole = reading.rows(List.of(split));
        try (Scanner scanner = reading.open(split)) {
          int first = 0;
          for (Optional<Batch> batch = scanner.next(); batch.isPresent(); batch = scanner.next()) {
            int end = first + batch.get().rowCount();
            loadSome(batch.get(), whole.subList(first, end));
            first = end;
          }
        }
      }
    }
  }

  private void loadSome(Batch batch, List<List<@Nullable Object>> whole) throws IOException {
    List<Column> columns = new ArrayList<>(sample.columns());
    Collections.shuffle(columns, random);
    for (Column column : columns.subList(0, random.nextInt(columns.size() + 1))) {
      int position = sample.columns().indexOf(column);
      int end = random.nextBoolean() ? whole.size() : random.nextInt(whole.size() + 1);
      int step = List.of(1, 2, 40).get(random.nextInt(3));
      int[] rows = IntStream.range(0, end).filter(row -> random.nextInt(step) == 0).toArray();
      Vector loaded = batch.load(position, Selection.of(rows, rows.length));
      Bag.requireSame(
          Rule.PROJECTION,
          "loading "
              + column.name()
              + " for "
              + rows.length
              + " of a batch's "
              + whole.size()
              + " rows (shown as row, value)",
          Arrays.stream(rows)
              .mapToObj(row -> Arrays.asList(row, whole.get(row).get(position)))
              .toList(),
          IntStream.range(0, rows.length)
              .mapToObj(i -> Arrays.asList(rows[i], loaded.get(i)))
              .toList());
    }
  }

  private static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
