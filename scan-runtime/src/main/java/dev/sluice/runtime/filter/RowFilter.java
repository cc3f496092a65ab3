package dev.sluice.runtime.filter;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.predicate.Statistics;
import dev.sluice.spi.predicate.ValueRange;
import dev.sluice.spi.type.Column;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Keeps the rows that pass a predicate, judging each row by its values. */
public interface RowFilter {
  static RowFilter of(Predicate predicate, List<Column> columns) {
    return rows -> {
      IntFunction<Statistics> valuesOf =
          row -> column -> ValueRange.exactly(rows.column(columns.indexOf(column)).get(row));
      int[] kept =
          IntStream.range(0, rows.count())
              .filter(row -> valuesOf.apply(row).allMatch(predicate))
              .toArray();
      return rows.narrow(Selection.of(kept, kept.length));
    };
  }

  Rows apply(Rows rows);
}
