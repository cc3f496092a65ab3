package dev.sluice.runtime.pipeline;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A selection of a lazy batch. Each column is loaded for the rows that remain at its first use. */
final class BatchRows implements Rows {
  private final Batch batch;
  private final Selection inBatch;
  private final @Nullable BatchRows parent;
  private final Selection inParent;
  private final @Nullable Vector[] columns;

  BatchRows(Batch batch, int columnCount) {
    this.batch = batch;
    this.inBatch = Selection.prefix(batch.rowCount());
    this.parent = null;
    this.inParent = inBatch;
    this.columns = new Vector[columnCount];
  }

  private BatchRows(BatchRows parent, Selection kept) {
    this.batch = parent.batch;
    this.inBatch = parent.inBatch.narrow(kept);
    this.parent = parent;
    this.inParent = kept;
    this.columns = new Vector[parent.columns.length];
  }

  @Override
  public int count() {
    return inBatch.size();
  }

  @Override
  public int columnCount() {
    return columns.length;
  }

  @Override
  public Vector column(int index) {
    Vector column = columns[index];
    if (column == null) {
      column = fromAncestor(index);
      column = column == null ? load(index) : column;
      columns[index] = column;
    }
    return column;
  }

  @Override
  public Rows narrow(Selection kept) {
    return kept.size() == count() ? this : new BatchRows(this, kept);
  }

  private @Nullable Vector fromAncestor(int index) {
    if (parent == null) {
      return null;
    }
    Vector wider = parent.columns[index];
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
