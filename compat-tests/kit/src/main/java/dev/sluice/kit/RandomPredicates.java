package dev.sluice.kit;

import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.InBitmap;
import dev.sluice.spi.predicate.IntegerSet;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import dev.sluice.spi.type.Values;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Seeded conditions of every kind, on and next to the values that a table holds, for the kit and
 * for a connector's own tests. Some are of a kind that no connector knows. {@link PlainFilter}
 * judges them all.
 */
public final class RandomPredicates {
  private final TableDefinition table;
  private final Random random;
  private final List<Column> comparable;
  private final Map<Column, List<Object>> stock = new HashMap<>();

  /** Draws on some rows, each of which has a value or null for every column of the table. */
  public RandomPredicates(TableDefinition table, List<? extends List<?>> rows, Random random) {
    this.table = table;
    this.random = random;
    this.comparable =
        table.columns().stream()
            .filter(column -> !column.type().isNested() && column.type().kind() != Type.Kind.BITMAP)
            .toList();
    for (Column column : comparable) {
      int position = table.columns().indexOf(column);
      stock.put(
          column,
          rows.stream().<Object>flatMap(row -> Stream.ofNullable(row.get(position))).toList());
    }
  }

  /** A kind from a later API, which no connector can know. */
  record Unknown(Column column) implements ColumnPredicate {
    boolean holds(Object value) {
      return ValueText.format(column.type(), value instanceof Double number ? number + 0.0 : value)
                  .hashCode()
              % 2
          == 0;
    }

    @Override
    public String toString() {
      return "a_kind_from_a_later_api(" + column.name() + ")";
    }
  }

  private record Members(TreeSet<Long> members) implements IntegerSet {
    @Override
    public long size() {
      return members.size();
    }

    @Override
    public boolean contains(long value) {
      return members.contains(value);
    }

    @Override
    public long ceiling(long value) {
      return Objects.requireNonNullElse(members.ceiling(value), -1L);
    }
  }

  /** Every simple condition on every column, so that none is left to chance. */
  List<Predicate> everyLeaf() {
    List<Predicate> leaves = new ArrayList<>();
    for (Column column : comparable) {
      leaves.add(new IsNull(column));
      leaves.add(new Not(new IsNull(column)));
      for (Comparison.Operator operator : Comparison.Operator.values()) {
        held(column, 1).forEach(value -> leaves.add(new Comparison(column, operator, value)));
      }
      List<Object> values = held(column, 3);
      if (!values.isEmpty()) {
        leaves.add(new In(column, values));
        leaves.add(new Not(new In(column, values)));
      }
    }
    return leaves;
  }

  /** One or two trees. */
  public List<Predicate> conjuncts() {
    return comparable.isEmpty()
        ? List.of()
        : Stream.generate(() -> tree(2)).limit(1L + random.nextInt(2)).distinct().toList();
  }

  /** A leaf on one of some columns, as a join would send. */
  List<Predicate> runtimeFilter(List<Column> columns) {
    List<Column> usable = columns.stream().filter(comparable::contains).toList();
    return usable.isEmpty() ? List.of() : List.of(leaf(pick(usable)));
  }

  /** A tree of {@code AND}, {@code OR} and {@code NOT}, at most {@code depth} deep. */
  public Predicate tree(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(6)) {
      case 3 -> new Not(tree(depth - 1));
      case 4 -> new And(List.of(tree(depth - 1), tree(depth - 1)));
      case 5 -> new Or(List.of(tree(depth - 1), tree(depth - 1)));
      default -> leaf(pick(comparable));
    };
  }

  /** One condition on a column that is neither nested nor a bitmap. */
  public Predicate leaf(Column column) {
    List<Object> values =
        held(column, 1 + random.nextInt(5)).stream()
            .map(value -> nudge(column.type(), value))
            .toList();
    int kind = random.nextInt(10);
    if (values.isEmpty() || kind == 0) {
      return new IsNull(column);
    } else if (kind == 1) {
      return new Unknown(column);
    } else if (kind == 2 && column.type().isInteger()) {
      TreeSet<Long> members = new TreeSet<>();
      values.forEach(value -> members.add(Math.max(0, (Long) value)));
      return new InBitmap(column, new Members(members));
    } else if (kind == 2 && column.type().isString()) {
      Tokenizer tokenizer = table.tokenizer(column.name());
      return new Match(
          column, pick(List.of(Match.Mode.values())), tokenizer, (String) values.get(0));
    } else if (kind < 5) {
      return new In(column, values);
    }
    return new Comparison(column, pick(List.of(Comparison.Operator.values())), values.get(0));
  }

  /** Up to {@code count} values that the column holds. */
  private List<Object> held(Column column, int count) {
    List<Object> all = stock.getOrDefault(column, List.of());
    return all.isEmpty() ? all : Stream.generate(() -> pick(all)).limit(count).toList();
  }

  /** Sometimes a neighbour of the value, which the table may lack. */
  private Object nudge(Type type, Object value) {
    if (random.nextInt(3) > 0) {
      return value;
    } else if (value instanceof Long number
        && number > Long.MIN_VALUE
        && Values.inRange(type, number - 1)) {
      return number - 1;
    } else if (value instanceof String text && !text.isEmpty()) {
      return text.substring(0, text.offsetByCodePoints(text.length(), -1)).stripTrailing();
    } else if (value instanceof LocalDate day) {
      return day.minusDays(1);
    }
    return value;
  }

  private <T> T pick(List<T> values) {
    return values.get(random.nextInt(values.size()));
  }
}
