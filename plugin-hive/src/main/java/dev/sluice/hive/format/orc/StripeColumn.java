package dev.sluice.hive.format.orc;

import dev.sluice.hive.format.read.BadFile;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.OrcIndex;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.RecordReaderImpl;
import org.apache.orc.impl.TreeReaderFactory;
import org.apache.orc.impl.TypeUtils;
import org.apache.orc.impl.reader.StripePlanner;
import org.apache.orc.impl.reader.tree.TypeReader;
import org.apache.orc.impl.reader.tree.TypeReader.ReadPhase;

/** One of the table's columns in one stripe. It moves only when asked, and only forward. */
final class StripeColumn {
  private final OrcBinding binding;
  private final TypeReader reader;
  private final ColumnVector vector;
  private final VectorizedRowBatch everyRow = new VectorizedRowBatch(0, 0);
  private final OrcBytes bytes;
  private long row;
  private long charged;

  StripeColumn(
      OrcBinding binding, StripePlanner stripe, TreeReaderFactory.Context context, OrcBytes bytes)
      throws IOException {
    this.binding = binding;
    this.bytes = bytes;
    if (DictionaryIds.applies(binding, stripe)) {
      reader = new DictionaryIds(binding, stripe, context, bytes);
      vector = new LongColumnVector(0);
    } else {
      reader = TreeReaderFactory.createTreeReader(binding.source(), context);
      vector =
          TypeUtils.createColumn(
              binding.source(), TypeDescription.RowBatchVersion.USE_DECIMAL64, 1);
    }
    reader.startStripe(stripe, ReadPhase.ALL);
  }

  /** Jumps to the start of a row group, unless the column has reached it. */
  void seek(OrcIndex index, int group, long firstRow) throws IOException {
    if (firstRow > row) {
      OrcProto.RowIndex[] columns = index.getRowGroupIndex();
      PositionProvider[] positions = new PositionProvider[columns.length];
      for (int id = binding.source().getId(); id <= binding.source().getMaximumId(); id++) {
        if (columns[id] != null) {
          OrcProto.RowIndexEntry entry = columns[id].getEntry(group);
          positions[id] =
              entry.getPositionsCount() == 0
                  ? new RecordReaderImpl.ZeroPositionProvider()
                  : new RecordReaderImpl.PositionProviderImpl(entry);
        }
      }
      reader.seek(positions, ReadPhase.ALL);
      row = firstRow;
    }
  }

  /** Reads at least one row, counted from {@code firstRow} of the stripe. */
  Vector read(long firstRow, Selection rows) throws IOException {
    if (firstRow > row) {
      reader.skipRows(firstRow - row, ReadPhase.ALL);
    }
    int size = rows.row(rows.size() - 1) + 1;
    vector.reset();
    vector.ensureSize(size, false);
    try {
      reader.nextVector(vector, null, size, everyRow, ReadPhase.ALL);
    } catch (OutOfMemoryError e) {
      // The library sizes arrays by the lengths that it reads, so the failed one was never made.
      throw BadFile.exceedsHeap();
    }
    row = firstRow + size;
    if (reader instanceof DictionaryIds ids) {
      hold((Long.BYTES + 1L) * size);
      return ids.select((LongColumnVector) vector, rows);
    }
    Vector values = binding.convert(vector, size);
    hold(values.retainedBytes());
    return values.select(rows);
  }

  /** The library's vectors only grow, and their size is known only once they are filled. */
  private void hold(long needed) {
    if (needed > charged) {
      bytes.charge(needed - charged);
      charged = needed;
    }
  }
}
