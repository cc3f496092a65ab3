package dev.sluice.runtime.order;

import dev.sluice.runtime.filter.RowFilter;
import dev.sluice.runtime.hash.Orderable;
import dev.sluice.runtime.pipeline.GatheredBatch;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.runtime.pipeline.Stage;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first rows of each lane in some order, and passes them on when the lane ends. Once a
 * lane has enough, the last of them becomes a filter, so the other columns of later rows are seldom
 * loaded.
 *
 * @param scan the scan to tell of that filter, or null
 */
public record TopN(List<Type> types, List<SortKey> keys, int limit, @Nullable Cutoff scan)
    implements Stage {
  public TopN {
    keys.forEach(key -> Orderable.check(types.get(key.column())));
  }

  @Override
  public String name() {
    return "the rows of ORDER BY with LIMIT";
  }

  @Override
  public Sink open(Sink downstream, MemoryAccount memory) {
    return new Sink() {
      private RowBuffer best = new RowBuffer(types, memory);
      private @Nullable RowFilter cutoff;

      /** The first key of the last row kept, until the scan has been told of it. */
      private @Nullable Object reach;

      @Override
      public void accept(Rows rows) {
        Rows candidates = cutoff == null ? rows : cutoff.apply(rows);
        if (candidates.count() > 0) {
          best.add(first(candidates));
        } else if (scan != null && reach != null) {
          // The filter has stopped a whole batch, so it is worth the scan's while.
          scan.offer(keys.get(0), reach);
          reach = null;
        }
        if (best.size() >= (cutoff == null ? limit : 2L * limit) && limit > 0) {
          Rows all = Rows.of(best.rows());
          int[] order = Sorter.order(all, keys, limit, null);
          best = new RowBuffer(types, memory);
          best.add(new GatheredBatch(all, order, limit).rows());
          List<@Nullable Object> last = best.rows().row(limit - 1);
          cutoff = before(last);
          reach = keys.isEmpty() ? null : last.get(keys.get(0).column());
        }
      }

      @Override
      public void finish() {
        if (best.size() > 0) {
          downstream.accept(Rows.of(best.rows()));
        }
        downstream.finish();
      }
    };
  }

  private Rows first(Rows rows) {
    if (rows.count() <= limit) {
      return rows;
    }
    int[] order = Sorter.order(rows, keys, limit, null);
    Arrays.sort(order, 0, limit);
    return rows.narrow(Selection.of(order, limit));
  }

  /** Passes the rows that come strictly before one. */
  private RowFilter before(List<@Nullable Object> last) {
    List<Column> columns =
        IntStream.range(0, types.size()).mapToObj(i -> new Column("" + i, types.get(i))).toList();
    Predicate before = null;
    for (int i = keys.size() - 1; i >= 0; i--) {
      SortKey key = keys.get(i);
      Column column = columns.get(key.column());
      Object value = last.get(key.column());
      Predicate strictly = precedes(key, column, value, false);
      before =
          before == null
              ? strictly
              : new And(
                  List.of(precedes(key, column, value, true), new Or(List.of(strictly, before))));
    }
    return RowFilter.of(before == null ? new Or(List.of()) : before, columns);
  }

  static Predicate precedes(SortKey key, Column column, @Nullable Object value, boolean orEquals) {
    Predicate isNull = new IsNull(column);
    if (value == null && key.nullsFirst()) {
      return orEquals ? isNull : new Or(List.of());
    } else if (value == null) {
      return orEquals ? new And(List.of()) : new Not(isNull);
    }
    Comparison.Operator less =
        orEquals ? Comparison.Operator.LESS_OR_EQUAL : Comparison.Operator.LESS;
    Predicate compared = new Comparison(column, key.descending() ? less.flip() : less, value);
    return key.nullsFirst() ? new Or(List.of(isNull, compared)) : compared;
  }
}
