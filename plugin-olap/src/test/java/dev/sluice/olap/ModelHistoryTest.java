package dev.sluice.olap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.kit.PlainFilter;
import dev.sluice.kit.RandomPredicates;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Seeded histories of writes, compactions and reopenings, beside a list that is the table's model.
 */
class ModelHistoryTest {
  private static final Column NAME = new Column("name", Type.STRING);
  private static final Column NUMBER = new Column("number", Type.INT);
  private static final Column SCORE = new Column("score", Type.DOUBLE);
  private static final Column TEXT = new Column("text", Type.STRING);
  private static final Column WIDE = new Column("wide", Type.decimal(30, 2));
  private static final List<Column> COLUMNS = List.of(NAME, NUMBER, SCORE, TEXT, WIDE);
  private static final List<List<String>> KEYS =
      List.of(
          List.of("name", "number"),
          List.of("number"),
          List.of("number", "name", "wide"),
          List.of("score", "number"),
          List.of("text"));
  private static final List<String[]> SETTINGS =
      List.of(
          new String[] {},
          new String[] {"enable_scan_key_bucket_prune=false"},
          new String[] {"enable_parallel_scan=false", "parallel_scan_min_rows_per_scanner=1"},
          new String[] {"parallel_scan_strategy=segments", "parallel_scan_min_rows_per_scanner=1"},
          new String[] {
            "parallel_scan_strategy=rows",
            "parallel_scan_min_rows_per_scanner=37",
            "enable_scan_key_bucket_prune=false"
          },
          new String[] {"parallel_scan_strategy=rows", "parallel_scan_min_rows_per_scanner=37"},
          new String[] {"max_scan_key_num=2"});

  private final List<List<Object>> model = new ArrayList<>();
  private Random random;
  private int spread;
  private List<Integer> uniqueKey;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19})
  void everyWayOfScanningAgreesWithTheModel(int seed, @TempDir Path directory) throws IOException {
    random = new Random(seed * 7919L);
    spread = seed % 3 == 0 ? 3000 : 40;
    try (TestCatalog catalog =
        new TestCatalog(directory, "olap.write.buffer_size=" + (seed % 4 == 1 ? "40KB" : "16MB"))) {
      catalog.create(definition(seed));
      for (int step = 0; step < 12; step++) {
        act(catalog, step);
        for (int query = 0; query < 2; query++) {
          List<Predicate> conjuncts = query == 0 && step % 3 == 0 ? List.of() : conjuncts();
          Map<List<Object>, Long> expected =
              tally(model.stream().filter(row -> passes(conjuncts, row)).toList());
          for (String[] settings :
              conjuncts.isEmpty()
                  ? List.<String[]>of(SETTINGS.get(step % SETTINGS.size()))
                  : SETTINGS) {
            assertThat(tally(catalog.scan(conjuncts, settings).rows()))
                .as("step %d, %s, %s", step, conjuncts, Arrays.toString(settings))
                .isEqualTo(expected);
          }
        }
      }
    }
  }

  private TableDefinition definition(int seed) {
    List<String> key = KEYS.get(seed / 2 % KEYS.size());
    boolean unique = seed % 2 == 0;
    List<String> names = COLUMNS.stream().map(Column::name).toList();
    uniqueKey = unique ? key.stream().map(names::indexOf).toList() : List.of();
    List<String> hashed = random.nextBoolean() ? key : List.of(pick(unique ? key : names));
    TableDefinition definition =
        TableDefinition.of(TestCatalog.TABLE, COLUMNS)
            .withKey(new Key(key, unique))
            .withDistribution(new Distribution(hashed, seed % 3 == 0 ? 1 + seed % 2 : 5));
    if (seed >= 10 && (!unique || key.contains("number"))) {
      definition =
          definition.withPartitioning(
              new Partitioning.ByRange(
                  "number",
                  List.of(
                      new Partitioning.Range("a", Optional.of("0")),
                      new Partitioning.Range("b", Optional.of("11")),
                      new Partitioning.Range("c", Optional.empty()))));
    }
    return seed % 5 == 0
        ? definition.withIndexes(
            List.of(new Index("i", "score", Index.Kind.BITMAP, Optional.empty())))
        : definition;
  }

  private void act(TestCatalog catalog, int step) throws IOException {
    switch (step == 0 ? 0 : random.nextInt(9)) {
      case 0, 1, 2, 3 -> {
        int count =
            step == 0 && spread > 100
                ? 12_000
                : 1 + random.nextInt(random.nextBoolean() ? 32 : 2500);
        List<List<Object>> rows =
            Stream.generate(
                    () ->
                        COLUMNS.stream()
                            .map(column -> random.nextInt(12) == 0 ? null : value(column))
                            .toList())
                .limit(count)
                .toList();
        catalog.insert(rows);
        model.addAll(rows);
        if (!uniqueKey.isEmpty()) {
          Map<List<Object>, List<Object>> latest = new HashMap<>();
          model.forEach(row -> latest.put(uniqueKey.stream().map(row::get).toList(), row));
          model.clear();
          model.addAll(latest.values());
        }
      }
      case 4 -> {
        List<Predicate> conjuncts = conjuncts();
        catalog.delete(conjuncts.toArray(Predicate[]::new));
        model.removeIf(row -> passes(conjuncts, row));
      }
      case 5, 6 -> {
        List<Predicate> conjuncts = conjuncts();
        int place =
            IntStream.generate(() -> random.nextInt(COLUMNS.size()))
                .filter(n -> !uniqueKey.contains(n))
                .findFirst()
                .orElseThrow();
        Object value = value(COLUMNS.get(place));
        UnaryOperator<List<Object>> change =
            row -> {
              row.set(place, value);
              return row;
            };
        catalog.update(change, conjuncts.toArray(Predicate[]::new));
        model.replaceAll(row -> passes(conjuncts, row) ? change.apply(new ArrayList<>(row)) : row);
      }
      case 7 -> catalog.call("compact");
      default -> catalog.reopen();
    }
  }

  private Object value(Column column) {
    int n = random.nextInt(spread);
    return switch (column.name()) {
      case "name" ->
          n % 9 == 0
              ? ""
              : n % 9 == 1 ? "中\0" + n : n % 9 == 2 ? "\uD83D\uDE00" + n : "a shared start " + n;
      case "number" -> (long) n - 7;
      case "score" -> n == 0 ? Double.NaN : n == 1 ? Double.NEGATIVE_INFINITY : (n - 20) / 4.0;
      case "text" -> "long é text ".repeat(n % 13) + n;
      default -> BigDecimal.valueOf(n % 7 - 3).multiply(BigDecimal.TEN.pow(n % 2 * 24)).setScale(2);
    };
  }

  private List<Predicate> conjuncts() {
    RandomPredicates predicates =
        new RandomPredicates(TableDefinition.of(TestCatalog.TABLE, COLUMNS), model, random);
    // The runtime cannot evaluate the kit's kind from a later API.
    return Stream.generate(() -> conjunct(predicates))
        .filter(conjunct -> !conjunct.toString().contains("later_api"))
        .limit(1 + random.nextInt(2))
        .toList();
  }

  /** Mostly the shapes that become key ranges. */
  private Predicate conjunct(RandomPredicates predicates) {
    Column column = pick(List.of(NAME, NAME, NUMBER, NUMBER, SCORE, TEXT, WIDE));
    return switch (random.nextInt(8)) {
      case 0, 1 -> predicates.tree(2);
      case 2 -> new Or(Stream.<Predicate>generate(this::wholeRow).limit(5).toList());
      case 3 -> new Or(List.of(new IsNull(NUMBER), TestCatalog.equal(NUMBER, value(NUMBER))));
      case 4, 5 ->
          new In(
              column,
              Stream.generate(() -> value(column)).limit(1 + random.nextInt(spread / 4)).toList());
      default -> predicates.leaf(column);
    };
  }

  /** Fixes several columns to what some row has. */
  private Predicate wholeRow() {
    List<Object> row = model.isEmpty() ? Arrays.asList(new Object[COLUMNS.size()]) : pick(model);
    return new And(
        IntStream.range(0, random.nextInt(4) == 0 ? COLUMNS.size() : 2)
            .mapToObj(
                place ->
                    row.get(place) == null
                        ? new IsNull(COLUMNS.get(place))
                        : TestCatalog.equal(COLUMNS.get(place), row.get(place)))
            .toList());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static boolean passes(List<Predicate> conjuncts, List<Object> row) {
    return new PlainFilter(COLUMNS).passes(new And(conjuncts), row);
  }

  private static Map<List<Object>, Long> tally(List<List<Object>> rows) {
    return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }
}
