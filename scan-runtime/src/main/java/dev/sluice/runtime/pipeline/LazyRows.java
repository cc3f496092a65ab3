package dev.sluice.runtime.pipeline;

import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import org.jspecify.annotations.Nullable;

/** Rows that make each column on its first use, and keep it. */
public abstract class LazyRows implements Rows {
  private final int count;
  private final @Nullable Vector[] columns;

  protected LazyRows(int count, int columnCount) {
    this.count = count;
    this.columns = new Vector[columnCount];
  }

  @Override
  public final int count() {
    return count;
  }

  @Override
  public final int columnCount() {
    return columns.length;
  }

  @Override
  public final Vector column(int index) {
    Vector column = columns[index];
    if (column == null) {
      column = make(index);
      columns[index] = column;
    }
    return column;
  }

  /** A column if it has been made. */
  protected final @Nullable Vector made(int index) {
    return columns[index];
  }

  /** Takes the columns that some wider rows have made, of which these are the kept ones. */
  protected final void inherit(LazyRows wider, Selection kept) {
    for (int i = 0; i < columns.length; i++) {
      Vector column = wider.columns[i];
      columns[i] = column == null ? null : column.select(kept);
    }
  }

  protected abstract Vector make(int index);
}
