package dev.sluice.spi.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A batch whose columns are all in memory. It may have rows but no columns.
 *
 * @since 14.0
 */
public record LoadedBatch(int rowCount, List<Vector> columns) implements Batch {
  public LoadedBatch {
    columns = List.copyOf(columns);
    for (Vector column : columns) {
      if (column.size() != rowCount) {
        throw new IllegalArgumentException(
            "A batch of " + rowCount + " rows has a column of " + column.size());
      }
    }
  }

  public Vector column(int index) {
    return columns.get(index);
  }

  @Override
  public Vector load(int column, Selection rows) {
    return columns.get(column).select(rows);
  }

  /** One row as objects. Not for tight loops. */
  public List<@Nullable Object> row(int row) {
    return columns.stream().map(column -> column.get(row)).toList();
  }

  /** About how many bytes of heap the batch keeps alive. */
  public long retainedBytes() {
    long bytes = 64L * (columns.size() + 1);
    for (Vector column : columns) {
      bytes += column.retainedBytes();
    }
    return bytes;
  }
}
