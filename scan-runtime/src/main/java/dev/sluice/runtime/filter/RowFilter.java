package dev.sluice.runtime.filter;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Column;
import java.util.List;

/**
 * Picks the rows where a condition is true. A filter keeps buffers, so it serves one lane, and what
 * it returns is valid until its next call.
 */
public interface RowFilter {
  /** The filter for a predicate, over rows that have these columns. */
  static RowFilter of(Predicate predicate, List<Column> columns) {
    return of(predicate, true, columns);
  }

  /** Rows that pass every filter. Each sees only the rows that passed those before it. */
  static RowFilter allOf(List<RowFilter> filters) {
    return filters.size() == 1 ? filters.get(0) : new AllOf(filters);
  }

  /** Rows that pass any filter. Each sees only the rows that failed those before it. */
  static RowFilter anyOf(List<RowFilter> filters) {
    return filters.size() == 1 ? filters.get(0) : new AnyOf(filters);
  }

  /** The rows that pass, leaving {@code rows} usable. */
  Selection select(Rows rows);

  /** Drops the rows that do not pass, as {@link Rows#narrow} does. */
  default Rows apply(Rows rows) {
    return rows.narrow(select(rows));
  }

  /** NOT sinks to the leaves, where a NULL is neither true nor false. */
  private static RowFilter of(Predicate predicate, boolean wanted, List<Column> columns) {
    if (predicate instanceof Not not) {
      return of(not.operand(), !wanted, columns);
    } else if (predicate instanceof ColumnPredicate leaf) {
      int index = columns.indexOf(leaf.column());
      VectorFilter filter = VectorFilter.of(leaf, wanted);
      return rows -> filter.select(rows.column(index));
    }
    boolean isAnd = predicate instanceof And;
    List<Predicate> operands =
        isAnd ? Between.fuse(((And) predicate).operands()) : ((Or) predicate).operands();
    List<RowFilter> filters =
        operands.stream().map(operand -> of(operand, wanted, columns)).toList();
    if (isAnd == wanted) {
      return allOf(filters);
    }
    boolean cheap = operands.stream().allMatch(RowFilter::isCheap);
    return cheap ? new EitherOf(filters) : anyOf(filters);
  }

  private static boolean isCheap(Predicate predicate) {
    return predicate instanceof Not not
        ? isCheap(not.operand())
        : predicate instanceof ColumnPredicate && !(predicate instanceof Match);
  }
}
