package dev.sluice.spi.data;

import dev.sluice.spi.type.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds one batch row by row, for connectors whose source is not columnar. Not safe for several
 * threads.
 *
 * @since 14.0
 */
public final class BatchBuilder {
  private static final int FULL_ROWS = 4096;
  private static final long FULL_BYTES = 4 << 20;

  private final List<VectorBuilder> builders;
  private int rowCount;

  public BatchBuilder(List<Column> columns) {
    builders = columns.stream().map(column -> VectorBuilder.of(column.type(), 64)).toList();
  }

  /** Adds a row: a value for each column, as {@link VectorBuilder#append(Object)} takes it. */
  public BatchBuilder add(List<? extends @Nullable Object> row) {
    if (row.size() != builders.size()) {
      throw new IllegalArgumentException(
          "A row of " + row.size() + " values does not fit " + builders.size() + " columns");
    }
    for (int i = 0; i < row.size(); i++) {
      builders.get(i).append(row.get(i));
    }
    rowCount++;
    return this;
  }

  public int rowCount() {
    return rowCount;
  }

  /** Whether the batch has reached a good size. */
  public boolean isFull() {
    long bytes = 0;
    for (VectorBuilder builder : builders) {
      bytes += builder.retainedBytes();
    }
    return rowCount >= FULL_ROWS || bytes >= FULL_BYTES;
  }

  /** The rows so far. Start the next batch with a new builder. */
  public LoadedBatch build() {
    return new LoadedBatch(rowCount, builders.stream().map(VectorBuilder::build).toList());
  }
}
