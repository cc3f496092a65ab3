package dev.sluice.runtime.pipeline;

import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * Some rows whose columns are loaded or computed on first use. They and their vectors are valid
 * during the {@link Sink#accept} call that carries them; {@link #own()} makes them last.
 */
public interface Rows {
  /** All rows of a loaded batch. */
  static Rows of(LoadedBatch batch) {
    return of(batch, batch.columns().size());
  }

  /** All rows of a batch, which is asked for each column at most once. */
  static Rows of(Batch batch, int columnCount) {
    return new BatchRows(batch, columnCount);
  }

  int count();

  int columnCount();

  /** A column, with {@link #count()} values. Asking again is free. */
  Vector column(int index);

  /**
   * Some of these rows, leaving these usable: for a branch of {@code CASE} or {@code OR}. The
   * selection must stay as it is while the result is in use.
   */
  default Rows subset(Selection kept) {
    return kept.size() == count() ? this : new SubsetRows(this, kept);
  }

  /**
   * Like {@link #subset}, but drops the other rows for good, so that columns not yet loaded are
   * loaded for the kept rows alone. After this call, use only the result.
   */
  default Rows narrow(Selection kept) {
    return subset(kept);
  }

  /** The first {@code columnCount} columns of these rows. */
  default Rows firstColumns(int columnCount) {
    return columnCount == columnCount() ? this : new LeadingColumns(this, columnCount);
  }

  /** Loads every column, without copying: the batch is valid as long as these rows are. */
  default LoadedBatch borrow() {
    List<Vector> columns = new ArrayList<>(columnCount());
    for (int i = 0; i < columnCount(); i++) {
      columns.add(column(i));
    }
    return new LoadedBatch(count(), columns);
  }

  /** Loads every column and copies it into a batch that the caller may keep. */
  default LoadedBatch own() {
    List<Vector> columns = new ArrayList<>(columnCount());
    for (int i = 0; i < columnCount(); i++) {
      columns.add(column(i).copy());
    }
    return new LoadedBatch(count(), columns);
  }
}
