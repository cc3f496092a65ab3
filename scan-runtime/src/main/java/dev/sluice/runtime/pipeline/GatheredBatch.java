package dev.sluice.runtime.pipeline;

import dev.sluice.runtime.filter.Selections;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;

/**
 * Rows picked from others in any order, a column at a time as they are asked for.
 *
 * @param places the rows of {@code source}, in {@code places[0..rowCount)}
 */
public record GatheredBatch(Rows source, int[] places, int rowCount) implements Batch {
  @Override
  public Vector load(int column, Selection rows) {
    return source.column(column).gather(Selections.pick(places, rows), rows.size());
  }

  /** The batch as rows, valid as long as the source and the array are. */
  public Rows rows() {
    return Rows.of(this, source.columnCount());
  }
}
