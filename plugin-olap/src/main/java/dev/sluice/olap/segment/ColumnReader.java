package dev.sluice.olap.segment;

import static java.util.Objects.requireNonNull;

import dev.sluice.olap.column.Page;
import dev.sluice.olap.column.StoredOrder;
import dev.sluice.olap.column.ValueBuffer;
import dev.sluice.olap.encoding.Damage;
import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.PackedIds;
import dev.sluice.olap.file.ByteSource;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.Vector;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of segment after segment, in stored form, holding one checked page at a time. A
 * vector that it returns is valid until its next read.
 */
public final class ColumnReader {
  /** For fewer rows of a page than this, its other ids are not worth unpacking. */
  private static final int UNPACKED_ROWS = 64;

  private final int place;
  private final Page page;
  private final PackedIds pageIds = new PackedIds();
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
    return readRanges(new int[] {from, to}, to - from);
  }

  /**
   * The first {@code count} rows of some ascending ranges, given as a start and an end for each.
   */
  public Vector readRanges(int[] bounds, int count) throws IOException {
    prepare(count);
    for (int range = 0, done = 0; done < count; range += 2) {
      int to = Math.min(bounds[range + 1], bounds[range] + count - done);
      for (int row = bounds[range]; row < to; row = pageEnd) {
        seek(row);
        int first = row - pageStart;
        int end = Math.min(to, pageEnd) - pageStart;
        if (dictionary == null) {
          page.appendRange(first, end, values);
        } else if (count >= UNPACKED_ROWS) {
          System.arraycopy(pageIds.all(), first, ids, done, end - first);
        } else {
          for (int i = first; i < end; i++) {
            ids[done + i - first] = pageIds.get(i);
          }
        }
        done += end - first;
      }
    }
    return result(count);
  }

  /** The ascending rows in {@code rows[0..count)}. */
  public Vector readRows(int[] rows, int count) throws IOException {
    prepare(count);
    if (dictionary == null) {
      appendRows(rows, 0, count, values);
    } else {
      for (int from = 0, to; from < count; from = to) {
        to = seekAll(rows, from, count);
        gatherIds(rows, from, to);
      }
    }
    return result(count);
  }

  /** Appends the values of the ascending rows in {@code rows[from..to)}. */
  public void appendRows(int[] rows, int from, int to, ValueBuffer out) throws IOException {
    for (int first = from, end; first < to; first = end) {
      end = seekAll(rows, first, to);
      if (dictionary == null) {
        page.appendRows(rows, first, end, pageStart, out);
      } else {
        for (int i = first; i < end; i++) {
          out.append(dictionary, pageIds.get(rows[i] - pageStart));
        }
      }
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
        : StoredOrder.compare(dictionary, pageIds.get(row - pageStart), probe, probeRow);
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
      next =
          StoredOrder.firstPastNear(
              stored.keyIndex, next, stored.pageCount(), probe, probeRow, orEqual);
      high = Math.min(to, stored.firstRows[next]);
      low = Math.min(high, Math.max(from, stored.firstRows[next - 1]));
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      seek(middle);
      if (dictionary == null && low >= pageStart && high <= pageEnd) {
        return pageStart
            + page.firstPast(low - pageStart, high - pageStart, probe, probeRow, orEqual);
      } else if (compare(middle, probe, probeRow) >= least) {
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
    return dictionary == null ? values.vector() : new DictionaryVector(dictionary, count, ids);
  }

  private void gatherIds(int[] rows, int from, int to) {
    if (to - from >= UNPACKED_ROWS) {
      int[] all = pageIds.all();
      for (int i = from; i < to; i++) {
        ids[i] = all[rows[i] - pageStart];
      }
    } else {
      for (int i = from; i < to; i++) {
        ids[i] = pageIds.get(rows[i] - pageStart);
      }
    }
  }

  /** Opens the page of {@code rows[from]}, and returns where the rows in that page end. */
  private int seekAll(int[] rows, int from, int to) throws IOException {
    seek(rows[from]);
    if (from + 1 == to || rows[from + 1] >= pageEnd) {
      return from + 1;
    }
    int found =
        Arrays.binarySearch(rows, from + 1, Math.min(to, from + pageEnd - rows[from]), pageEnd);
    return found >= 0 ? found : -found - 1;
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
        pageIds.open(in, count, dictionary.size());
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
