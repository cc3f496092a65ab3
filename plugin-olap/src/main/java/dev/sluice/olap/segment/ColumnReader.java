package dev.sluice.olap.segment;

import static java.util.Objects.requireNonNull;

import dev.sluice.olap.column.Page;
import dev.sluice.olap.column.StoredOrder;
import dev.sluice.olap.column.ValueBuffer;
import dev.sluice.olap.encoding.Damage;
import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.PackedLongs;
import dev.sluice.olap.file.ByteSource;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.Vector;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of segment after segment, in stored form, holding one checked page at a time. A
 * vector that it returns is valid until its next read.
 */
public final class ColumnReader {
  private final int place;
  private final Page page;
  private final PackedLongs pageIds = new PackedLongs();
  private final ValueBuffer values;
  private int[] ids = {};
  private byte[] frame = {};
  private long bytesRead;

  private @Nullable OpenSegment segment;
  private @Nullable StoredColumn column;
  private @Nullable ByteSource source;
  private @Nullable Vector dictionary;
  private int pageNumber;
  private int pageStart;
  private int pageEnd;

  public ColumnReader(TableSchema schema, int place) {
    this.place = place;
    page = Page.of(schema.storedType(place));
    values = new ValueBuffer(schema.storedType(place));
  }

  /** Moves to a segment, unless it is there already. */
  public ColumnReader in(OpenSegment next) throws IOException {
    if (segment != next) {
      column = next.column(place);
      source = next.source().readingAhead(column.start + column.offsets[column.pageCount()]);
      dictionary = column.dictionary;
      segment = next;
      pageStart = 0;
      pageEnd = 0;
    }
    return this;
  }

  /** The rows {@code from..to}. */
  public Vector readRange(int from, int to) throws IOException {
    prepare(to - from);
    for (int row = from; row < to; row = pageEnd) {
      seek(row);
      int end = Math.min(to, pageEnd) - pageStart;
      if (dictionary == null) {
        page.appendRange(row - pageStart, end, values);
      } else {
        pageIds.read(row - pageStart, end, ids, row - from);
      }
    }
    return result(to - from);
  }

  /** The ascending rows in {@code rows[0..count)}. */
  public Vector readRows(int[] rows, int count) throws IOException {
    prepare(count);
    if (dictionary == null) {
      appendRows(rows, 0, count, values);
    } else {
      for (int i = 0; i < count; i++) {
        seek(rows[i]);
        ids[i] = (int) pageIds.get(rows[i] - pageStart);
      }
    }
    return result(count);
  }

  /** Appends the values of the ascending rows in {@code rows[from..to)}. */
  public void appendRows(int[] rows, int from, int to, ValueBuffer out) throws IOException {
    for (int i = from; i < to; ) {
      seek(rows[i]);
      int end = i + 1;
      if (dictionary == null) {
        while (end < to && rows[end] < pageEnd) {
          end++;
        }
        page.appendRows(rows, i, end, pageStart, out);
      } else {
        out.append(dictionary, checked(pageIds.get(rows[i] - pageStart), dictionary));
      }
      i = end;
    }
  }

  /** The bytes of the pages read since the last call. */
  public long takeBytesRead() {
    long bytes = bytesRead;
    bytesRead = 0;
    return bytes;
  }

  public long retainedBytes() {
    return values.retainedBytes() + 4L * ids.length + frame.length;
  }

  /** The error for values of the current segment that turn out not to be valid. */
  public SluiceException damage(RuntimeException cause) {
    return Damage.inFile(requireNonNull(source), cause);
  }

  /** Compares a row with one of a flat vector. */
  int compare(int row, Vector probe, int probeRow) throws IOException {
    seek(row);
    return dictionary == null
        ? page.compare(row - pageStart, probe, probeRow)
        : StoredOrder.compare(
            dictionary, checked(pageIds.get(row - pageStart), dictionary), probe, probeRow);
  }

  /**
   * The first of the rows {@code from..to}, which ascend in this column, that is past a probe, or
   * else {@code to}.
   *
   * @param orEqual whether a row that equals the probe counts as past it
   */
  int firstPast(int from, int to, Vector probe, int probeRow, boolean orEqual) throws IOException {
    StoredColumn stored = requireNonNull(column);
    int least = orEqual ? 0 : 1;
    int low = from;
    int high = to;
    if (stored.keyIndex != null && from < to) {
      // Probes mostly ascend, so the page that is open often holds the answer.
      int next = (from >= pageStart && from < pageEnd ? pageNumber : stored.pageOf(from)) + 1;
      if (next < stored.pageCount()
          && StoredOrder.compare(stored.keyIndex, next, probe, probeRow) < least) {
        next =
            StoredOrder.firstPast(
                stored.keyIndex, next + 1, stored.pageCount(), probe, probeRow, orEqual);
      }
      high = Math.min(to, stored.firstRows[next]);
      low = Math.min(high, Math.max(from, stored.firstRows[next - 1]));
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (compare(middle, probe, probeRow) >= least) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private void prepare(int count) {
    values.clear();
    if (dictionary != null && ids.length < count) {
      ids = new int[count];
    }
  }

  private Vector result(int count) {
    if (dictionary == null) {
      return values.vector();
    }
    int last = dictionary.size() - 1;
    int signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= ids[i] | (last - ids[i]);
    }
    checked(signs < 0 ? -1 : 0, dictionary);
    return new DictionaryVector(dictionary, count, ids);
  }

  private int checked(long id, Vector entries) {
    if (id < 0 || id >= entries.size()) {
      throw damage(new IllegalArgumentException("a dictionary id is out of range"));
    }
    return (int) id;
  }

  private void seek(int row) throws IOException {
    if (row < pageStart || row >= pageEnd) {
      load(row);
    }
  }

  private void load(int row) throws IOException {
    StoredColumn stored = requireNonNull(column);
    ByteSource file = requireNonNull(source);
    pageEnd = pageStart;
    try {
      int number = stored.pageOf(row);
      int length = stored.offsets[number + 1] - stored.offsets[number];
      if (frame.length < length + Decoder.PADDING) {
        frame = new byte[length + (length >> 2) + Decoder.PADDING];
      }
      file.read(stored.start + stored.offsets[number], frame, 0, length);
      Decoder in = Decoder.ofFrame(frame, length);
      int count = stored.firstRows[number + 1] - stored.firstRows[number];
      if (dictionary == null) {
        page.open(in, count);
      } else {
        pageIds.open(in, count);
      }
      bytesRead += length;
      pageNumber = number;
      pageStart = stored.firstRows[number];
      pageEnd = pageStart + count;
    } catch (RuntimeException | InternalError e) {
      // An InternalError is how the JVM reports a mapped file that cannot be read.
      throw Damage.inFile(file, e);
    }
  }
}
