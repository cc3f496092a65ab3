package dev.sluice.olap.write;

import dev.sluice.olap.column.DictionaryBuffer;
import dev.sluice.olap.column.RowSorter;
import dev.sluice.olap.column.StoredForm;
import dev.sluice.olap.column.ValueBuffer;
import dev.sluice.olap.file.BlobWriter;
import dev.sluice.olap.schema.BucketHash;
import dev.sluice.olap.schema.Partitions;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.olap.segment.RunWriter;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.Layout;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that a writer holds in memory, until it sorts them into a run for each tablet. */
final class MemTable {
  private static final int CHUNK_BYTES = 2 << 20;

  /** What routing and sorting take for each row. */
  private static final int ROW_OVERHEAD = 16;

  private final TableSchema schema;
  private final List<ValueBuffer> columns = new ArrayList<>();

  /** Strings outside the key are held here in place of {@link #columns}, while few are distinct. */
  private final @Nullable DictionaryBuffer[] encoded;

  /** Each row's partition's place times the number of buckets, plus its bucket. */
  private final ValueBuffer tablets = new ValueBuffer(Type.BIGINT);

  MemTable(TableSchema schema) {
    this.schema = schema;
    encoded = new DictionaryBuffer[schema.columnCount()];
    for (int place = 0; place < schema.columnCount(); place++) {
      columns.add(new ValueBuffer(schema.storedType(place)));
    }
    clear();
  }

  int rows() {
    return tablets.size();
  }

  /**
   * Adds rows, as a stored vector for each column.
   *
   * @throws SluiceException if one of them has no partition
   */
  void append(List<Vector> values, int count) {
    tablets.appendAll(route(values, count));
    for (int place = 0; place < columns.size(); place++) {
      DictionaryBuffer dictionary = encoded[place];
      if (dictionary != null && dictionary.tryAppend(values.get(place))) {
        continue;
      } else if (dictionary != null) {
        columns.get(place).appendAll(dictionary.vector());
        encoded[place] = null;
      }
      columns.get(place).appendAll(values.get(place));
    }
  }

  /** The bytes that the rows so far take, and will take while they are sorted. */
  long usedBytes() {
    long bytes = tablets.usedBytes() + (long) ROW_OVERHEAD * rows();
    for (int place = 0; place < columns.size(); place++) {
      DictionaryBuffer dictionary = encoded[place];
      bytes += dictionary != null ? dictionary.usedBytes() : columns.get(place).usedBytes();
    }
    return bytes;
  }

  /**
   * Writes the rows and empties the table. Under a unique key only the last of equal rows stays.
   */
  List<List<SegmentRef>> flush(BlobWriter file, long budget) throws IOException {
    List<Vector> values = new ArrayList<>();
    for (int place = 0; place < columns.size(); place++) {
      DictionaryBuffer dictionary = encoded[place];
      values.add(dictionary != null ? dictionary.vector() : columns.get(place).vector());
    }
    int[] order = new int[rows()];
    Arrays.setAll(order, row -> row);
    BitSet sameTabletNext = new BitSet();
    new RowSorter(List.of(tablets.vector()), order).sort(0, order.length, sameTabletNext);
    RowSorter byKey = new RowSorter(schema.key().stream().map(values::get).toList(), order);
    int chunkRows = RunWriter.chunkRows(usedBytes() / order.length, CHUNK_BYTES);
    List<List<SegmentRef>> runs = new ArrayList<>();
    BitSet sameKeyNext = new BitSet();
    for (int from = 0, to; from < order.length; from = to) {
      to = sameTabletNext.nextClearBit(from) + 1;
      RunWriter run = new RunWriter(schema, tabletOf(order[from]), file, budget);
      byKey.sort(from, to, sameKeyNext);
      int end = schema.isUnique() ? keepLast(order, from, to, sameKeyNext) : to;
      for (int at = from; at < end; at += chunkRows) {
        int[] chunk = Arrays.copyOfRange(order, at, Math.min(end, at + chunkRows));
        run.append(values.stream().map(column -> column.gather(chunk, chunk.length)).toList());
      }
      runs.add(run.finish());
    }
    clear();
    return runs;
  }

  private static int keepLast(int[] order, int from, int to, BitSet sameKeyNext) {
    int end = from;
    for (int i = from; i < to; i++) {
      if (!sameKeyNext.get(i)) {
        order[end++] = order[i];
      }
    }
    return end;
  }

  private void clear() {
    tablets.clear();
    for (int place = 0; place < columns.size(); place++) {
      Type type = schema.storedType(place);
      columns.get(place).clear();
      encoded[place] =
          Layout.of(type) == Layout.BYTES && !schema.key().contains(place)
              ? new DictionaryBuffer(type)
              : null;
    }
  }

  private Vector route(List<Vector> values, int count) {
    int[] buckets =
        BucketHash.buckets(schema, schema.distribution().stream().map(values::get).toList(), count);
    long[] places = new long[count];
    Arrays.setAll(places, row -> buckets[row]);
    if (schema.partitionColumn() != TableSchema.NO_COLUMN) {
      Vector column = values.get(schema.partitionColumn()).flatten();
      for (int row = 0; row < count; row++) {
        int partition = schema.partitions().indexOf(column, row);
        if (partition == Partitions.NONE) {
          throw noPartition(column, row);
        }
        places[row] += (long) partition * schema.buckets();
      }
    }
    return new LongVector(Type.BIGINT, count, places, null);
  }

  private Tablet tabletOf(int row) {
    long place = ((LongVector) tablets.vector()).values()[row];
    return new Tablet(
        schema.partitions().list().get((int) (place / schema.buckets())).id(),
        (int) (place % schema.buckets()));
  }

  private SluiceException noPartition(Vector stored, int row) {
    Column column = schema.column(schema.partitionColumn());
    Object value = StoredForm.restore(column.type(), stored).get(row);
    return SluiceException.userError(
        "The value "
            + (value == null ? "NULL" : ValueText.literal(column.type(), value))
            + " does not fit column "
            + column.name()
            + ": table "
            + schema.definition().name()
            + " has no partition for it. Add one with ALTER TABLE ... ADD PARTITION.");
  }
}
