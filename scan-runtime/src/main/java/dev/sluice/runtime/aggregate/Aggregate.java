package dev.sluice.runtime.aggregate;

import dev.sluice.spi.type.Type;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;

/**
 * One aggregate of a query.
 *
 * @param column the input column, or {@link #NONE} for {@code count(*)}
 * @param filter a boolean column that says which rows count, or {@link #NONE}
 * @param type the result's type
 */
public record Aggregate(
    AggregateFunction function, int column, boolean distinct, int filter, Type type)
    implements Serializable {
  public static final int NONE = -1;

  /** An aggregate of all values of a column. */
  public static Aggregate of(AggregateFunction function, int column, Type type) {
    return new Aggregate(function, column, false, NONE, type);
  }

  /** The aggregate as SQL, given the names of the input's columns. */
  public String text(List<String> columnNames) {
    String argument =
        (distinct ? "DISTINCT " : "") + (column == NONE ? "*" : columnNames.get(column));
    String where = filter == NONE ? "" : " FILTER (WHERE " + columnNames.get(filter) + ")";
    return function.name().toLowerCase(Locale.ROOT) + "(" + argument + ")" + where;
  }
}
