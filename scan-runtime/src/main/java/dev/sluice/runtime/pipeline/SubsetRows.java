package dev.sluice.runtime.pipeline;

import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;

/** Some of other rows, whose columns it loads in full. */
final class SubsetRows extends LazyRows {
  private final Rows all;
  private final Selection kept;

  SubsetRows(Rows all, Selection kept) {
    super(kept.size(), all.columnCount());
    this.all = all;
    this.kept = kept;
  }

  @Override
  protected Vector make(int index) {
    return all.column(index).select(kept);
  }

  @Override
  public Rows subset(Selection fewer) {
    return fewer.size() == count() ? this : new SubsetRows(all, kept.narrow(fewer));
  }
}
