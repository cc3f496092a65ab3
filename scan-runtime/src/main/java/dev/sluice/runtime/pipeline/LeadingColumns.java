package dev.sluice.runtime.pipeline;

import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;

/** Other rows without their last columns. */
record LeadingColumns(Rows all, int columnCount) implements Rows {
  @Override
  public int count() {
    return all.count();
  }

  @Override
  public Vector column(int index) {
    return all.column(index);
  }

  @Override
  public Rows narrow(Selection kept) {
    return new LeadingColumns(all.narrow(kept), columnCount);
  }
}
