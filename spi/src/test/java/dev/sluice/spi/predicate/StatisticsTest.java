package dev.sluice.spi.predicate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StatisticsTest {
  private static final List<Column> COLUMNS =
      List.of(new Column("a", Type.BIGINT), new Column("b", Type.BIGINT));

  private final Random random = new Random(7);

  @Test
  void narrowerNumbersMeanTheSameValues() {
    Column n = new Column("n", Type.INT);
    assertThat(new ValueRange((byte) 1, 9, false, true))
        .isEqualTo(new ValueRange(1L, 9L, false, true));
    assertThat(ValueRange.exactly(0.1f).min()).isEqualTo((double) 0.1f);
    assertThat(new Comparison(n, Comparison.Operator.LESS, 5).value()).isEqualTo(5L);
    assertThat(new In(n, List.of(2, 1L, (short) 2)).values()).containsExactly(1L, 2L);
  }

  @Test
  void neverSkipsARowThatPassesNorGuaranteesOneThatFails() {
    int skipped = 0;
    int guaranteed = 0;
    for (int i = 0; i < 20_000; i++) {
      Predicate predicate = predicate(3);
      List<List<Long>> rows =
          Stream.generate(() -> Arrays.asList(value(), value()))
              .limit(1 + random.nextInt(3))
              .toList();
      Statistics statistics =
          column -> range(rows.stream().map(row -> row.get(COLUMNS.indexOf(column))).toList());
      long passing = rows.stream().filter(row -> truth(predicate, row) == 2).count();
      if (!statistics.mayMatch(predicate)) {
        assertThat(passing).as("%s on %s", predicate, rows).isZero();
        skipped++;
      } else if (statistics.allMatch(predicate)) {
        assertThat(passing).as("%s on %s", predicate, rows).isEqualTo(rows.size());
        guaranteed++;
      } else {
        assertThat(rows).as("one row is judged exactly: %s", predicate).hasSizeGreaterThan(1);
      }
    }
    assertThat(Math.min(skipped, guaranteed)).isGreaterThan(2000);
  }

  @Test
  void unknownKindOfPredicateMayMatchEvenWhenNegated() {
    Predicate unknown = () -> COLUMNS;
    Statistics statistics = column -> ValueRange.exactly(1L);
    assertThat(statistics.mayMatch(new Not(unknown))).isTrue();
    assertThat(statistics.allMatch(unknown)).isFalse();
  }

  private Long value() {
    return random.nextInt(5) == 0 ? null : (Long) random.nextLong(5);
  }

  private Predicate predicate(int depth) {
    Column column = COLUMNS.get(random.nextInt(2));
    return switch (random.nextInt(depth == 0 ? 3 : 6)) {
      case 0 -> new IsNull(column);
      case 1 -> new In(column, List.of(random.nextLong(5), random.nextLong(5)));
      case 2 ->
          new Comparison(
              column, Comparison.Operator.values()[random.nextInt(6)], random.nextLong(5));
      case 3 -> new Not(predicate(depth - 1));
      case 4 -> new And(List.of(predicate(depth - 1), predicate(depth - 1)));
      default -> new Or(List.of(predicate(depth - 1), predicate(depth - 1)));
    };
  }

  private static ValueRange range(List<Long> values) {
    List<Long> known = values.stream().filter(Objects::nonNull).sorted().toList();
    return known.isEmpty()
        ? ValueRange.exactly(null)
        : new ValueRange(
            known.get(0), known.get(known.size() - 1), known.size() < values.size(), true);
  }

  /** Kleene's logic, with 0 for false, 1 for NULL and 2 for true. */
  private static int truth(Predicate predicate, List<Long> row) {
    if (predicate instanceof Not not) {
      return 2 - truth(not.operand(), row);
    } else if (predicate instanceof And and) {
      return and.operands().stream().mapToInt(operand -> truth(operand, row)).min().orElseThrow();
    } else if (predicate instanceof Or or) {
      return or.operands().stream().mapToInt(operand -> truth(operand, row)).max().orElseThrow();
    }
    Long value = row.get(COLUMNS.indexOf(predicate.columns().get(0)));
    if (predicate instanceof IsNull) {
      return value == null ? 2 : 0;
    } else if (value == null) {
      return 1;
    } else if (predicate instanceof Comparison comparison) {
      int order = value.compareTo((Long) comparison.value());
      return comparison.operator().symbol().contains(order < 0 ? "<" : order > 0 ? ">" : "=")
          ? 2
          : 0;
    }
    return ((In) predicate).values().contains(value) ? 2 : 0;
  }
}
