package dev.sluice.hive.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.predicate.Statistics;
import dev.sluice.spi.predicate.ValueRange;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Checks that a reader which skips by seeded predicates finds the rows that a full read has. */
public final class RandomPredicates {
  private RandomPredicates() {}

  public static void check(Supplier<Reading> table, byte[] file, int rounds) throws IOException {
    Random random = new Random(rounds);
    List<Column> columns = table.get().columns();
    List<List<Object>> all = table.get().values(file);
    for (int round = 0; round < rounds; round++) {
      Predicate predicate = predicate(random, columns, all, 2);
      List<Object> expected =
          all.stream()
              .filter(
                  row -> {
                    Statistics exact =
                        column -> ValueRange.exactly(row.get(columns.indexOf(column)));
                    return exact.mayMatch(predicate);
                  })
              .map(Reading::plain)
              .toList();
      assertThat(table.get().where(predicate).rows(file).equals(expected))
          .as("%s", predicate)
          .isTrue();
    }
  }

  private static Predicate predicate(
      Random random, List<Column> columns, List<List<Object>> rows, int depth) {
    int index = random.nextInt(columns.size());
    Column column = columns.get(index);
    Object value =
        column.type().isNested() ? null : rows.get(random.nextInt(rows.size())).get(index);
    return switch (random.nextInt(depth == 0 ? 3 : 7)) {
      case 0 -> value == null ? new IsNull(column) : new In(column, List.of(value));
      case 3 -> new Not(predicate(random, columns, rows, depth - 1));
      case 4, 5 ->
          new And(
              List.of(
                  predicate(random, columns, rows, depth - 1),
                  predicate(random, columns, rows, depth - 1)));
      case 6 ->
          new Or(
              List.of(
                  predicate(random, columns, rows, depth - 1),
                  predicate(random, columns, rows, depth - 1)));
      default ->
          value == null
              ? new IsNull(column)
              : new Comparison(column, Comparison.Operator.values()[random.nextInt(6)], value);
    };
  }
}
