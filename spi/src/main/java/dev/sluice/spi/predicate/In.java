package dev.sluice.spi.predicate;

import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.ValueText;
import dev.sluice.spi.type.Values;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A column that equals one of some values. NULL where the column is.
 *
 * @param values in any order; the record holds them sorted and distinct
 * @since 14.0
 */
public record In(Column column, List<Object> values) implements ColumnPredicate {
  private static final int SHOWN = 10;

  public In {
    Object[] sorted = values.toArray();
    Arrays.setAll(sorted, i -> Literals.widen(sorted[i]));
    Arrays.sort(sorted, Values::compare);
    int distinct = 0;
    for (Object value : sorted) {
      if (distinct == 0 || Values.compare(sorted[distinct - 1], value) != 0) {
        sorted[distinct++] = value;
      }
    }
    values = List.of(Arrays.copyOf(sorted, distinct));
  }

  @Override
  public String toString() {
    String rest = values.size() > SHOWN ? ", ... " + values.size() + " values)" : ")";
    return values.stream()
        .limit(SHOWN)
        .map(value -> ValueText.literal(column.type(), value))
        .collect(Collectors.joining(", ", column.name() + " IN (", rest));
  }
}
