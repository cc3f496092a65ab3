package dev.sluice.runtime.pipeline;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A selection of a lazy batch. Each column is loaded for the rows that remain at its first use. */
final class BatchRows extends LazyRows {
  private final Batch batch;
  private final Selection inBatch;
  private final @Nullable BatchRows parent;
  private final Selection inParent;

  BatchRows(Batch batch, int columnCount) {
    super(batch.rowCount(), columnCount);
    this.batch = batch;
    this.inBatch = Selection.prefix(batch.rowCount());
    this.parent = null;
    this.inParent = inBatch;
  }

  private BatchRows(BatchRows parent, Selection kept) {
    super(kept.size(), parent.columnCount());
    this.batch = parent.batch;
    this.inBatch = parent.inBatch.narrow(kept);
    this.parent = parent;
    this.inParent = kept;
  }

  @Override
  protected Vector make(int index) {
    Vector column = fromAncestor(index);
    return column == null ? load(index) : column;
  }

  @Override
  public Rows narrow(Selection kept) {
    return kept.size() == count() ? this : new BatchRows(this, kept);
  }

  private @Nullable Vector fromAncestor(int index) {
    if (parent == null) {
      return null;
    }
    Vector wider = parent.made(index);
    wider = wider == null ? parent.fromAncestor(index) : wider;
    return wider == null ? null : wider.select(inParent);
  }

  private Vector load(int index) {
    try {
      return batch.load(index, inBatch);
    } catch (IOException e) {
      throw SluiceException.wrap("Cannot read a column", e);
    }
  }
}
