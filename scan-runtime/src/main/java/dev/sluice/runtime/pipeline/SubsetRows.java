package dev.sluice.runtime.pipeline;

import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import org.jspecify.annotations.Nullable;

/** Some of other rows, whose columns it loads in full. */
final class SubsetRows implements Rows {
  private final Rows all;
  private final Selection kept;
  private final @Nullable Vector[] columns;

  SubsetRows(Rows all, Selection kept) {
    this.all = all;
    this.kept = kept;
    this.columns = new Vector[all.columnCount()];
  }

  @Override
  public int count() {
    return kept.size();
  }

  @Override
  public int columnCount() {
    return columns.length;
  }

  @Override
  public Vector column(int index) {
    Vector column = columns[index];
    if (column == null) {
      column = all.column(index).select(kept);
      columns[index] = column;
    }
    return column;
  }

  @Override
  public Rows subset(Selection fewer) {
    return fewer.size() == count() ? this : new SubsetRows(all, kept.narrow(fewer));
  }
}
