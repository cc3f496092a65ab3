package dev.sluice.runtime.order;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.util.List;

/** Copies rows end to end into flat columns, and counts their memory. */
public final class RowBuffer {
  private final List<VectorBuilder> columns;
  private final MemoryAccount memory;
  private int size;

  /** The buffer states its whole size to {@code memory}, which is its own. */
  public RowBuffer(List<Type> types, MemoryAccount memory) {
    this.columns = types.stream().map(type -> VectorBuilder.of(type, 0)).toList();
    this.memory = memory;
  }

  public int size() {
    return size;
  }

  public void add(Rows rows) {
    if (rows.count() > Integer.MAX_VALUE / 2 - size) {
      throw new SluiceException(
          SluiceException.Kind.LIMIT_EXCEEDED,
          "A sort or a join would hold more than a billion rows in memory. Filter or aggregate them first.");
    }
    long bytes = 0;
    for (int i = 0; i < columns.size(); i++) {
      bytes += columns.get(i).appendAll(rows.column(i)).retainedBytes();
    }
    size += rows.count();
    memory.set(bytes);
  }

  /** Adds a row whose columns are all NULL. */
  public void addNulls() {
    columns.forEach(VectorBuilder::appendNull);
    size++;
  }

  /** The rows so far, which later ones leave intact. */
  public LoadedBatch rows() {
    return new LoadedBatch(size, columns.stream().map(VectorBuilder::build).toList());
  }
}
