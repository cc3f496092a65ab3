package dev.sluice.hive.acid;

import dev.sluice.hive.format.RowColumns;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.storage.FileEntry;
import java.io.IOException;

/** The hidden columns of one batch of ACID events. */
record Events(
    long[] operations, long[] originalWrites, long[] buckets, long[] rowIds, long[] currentWrites) {
  static final long INSERT = 0;
  static final long DELETE = 2;

  /** Loads {@link RowColumns#EVENT}, which start at some column of the batch. */
  static Events load(Batch batch, int first) throws IOException {
    return new Events(
        longs(batch, first),
        longs(batch, first + 1),
        longs(batch, first + 2),
        longs(batch, first + 3),
        longs(batch, first + 4));
  }

  static long[] longs(Batch batch, int column) throws IOException {
    return ((LongVector) batch.load(column, Selection.prefix(batch.rowCount())).flatten()).values();
  }

  /** Refuses an event of another kind, as the updates in the deltas of Hive 2 are. */
  void check(int row, long expected, FileEntry file) {
    if (operations[row] != expected) {
      throw new SluiceException(
          SluiceException.Kind.UNSUPPORTED,
          "%s mixes kinds of ACID event, as Hive 2 did. Run a major compaction in Hive."
              .formatted(file.location()));
    }
  }
}
