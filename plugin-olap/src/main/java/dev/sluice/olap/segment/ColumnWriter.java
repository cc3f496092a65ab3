package dev.sluice.olap.segment;

import dev.sluice.olap.column.DictionaryBuffer;
import dev.sluice.olap.column.PageWriter;
import dev.sluice.olap.column.ValueBuffer;
import dev.sluice.olap.encoding.Encoder;
import dev.sluice.olap.encoding.PackedIds;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.Layout;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one column of a segment in memory. Byte strings start as dictionary ids, and become plain
 * pages if too many turn out to be distinct.
 */
final class ColumnWriter {
  /** No page crosses a multiple of this many rows. */
  static final int PAGE_ROWS = 1024;

  /** Reading one row costs a whole page, so pages of bytes end once they hold this much. */
  private static final int PAGE_BYTES = 8 << 10;

  /** The same for key columns, whose pages are searched. */
  private static final int KEY_PAGE_BYTES = 2 << 10;

  private static final int REPLAY_ROWS = 4 * PAGE_ROWS;

  private final boolean key;
  private final PageWriter pages;
  private final Encoder out = new Encoder();
  private final Encoder directory = new Encoder();
  private final ZoneMapWriter zones;
  private final @Nullable ValueBuffer keyIndex;
  private @Nullable DictionaryBuffer pending;
  private int pageCount;
  private int rows;
  private long rawBytes;

  /** A {@code leading} key column notes the first value of each page, which is the key index. */
  ColumnWriter(Type storedType, boolean key, boolean leading, PageWriter pages) {
    this.key = key;
    this.pages = pages;
    zones = new ZoneMapWriter(storedType);
    keyIndex = leading ? new ValueBuffer(storedType) : null;
    pending = Layout.of(storedType) == Layout.BYTES ? new DictionaryBuffer(storedType) : null;
  }

  /** Appends a stored vector. */
  void append(Vector values) {
    if (pending != null) {
      if (pending.tryAppend(values)) {
        return;
      }
      writePlain(pending.vector());
      pending = null;
    }
    writePages(values.flatten());
  }

  long retainedBytes() {
    return out.array().length + (pending == null ? 0 : pending.usedBytes());
  }

  /** The size of the values before compression, once the column is finished. */
  long rawBytes() {
    return rawBytes;
  }

  /** The pages, and after {@link #finish} the frame that describes them. */
  Encoder bytes() {
    return out;
  }

  /** Appends the frame that {@link StoredColumn} reads, and returns where it starts. */
  int finish() {
    Optional<Vector> dictionary = Optional.empty();
    if (pending != null) {
      DictionaryVector encoded = pending.vector();
      if (2L * encoded.dictionary().size() <= encoded.size()) {
        writeIds(encoded);
        dictionary = Optional.of(encoded.dictionary());
      } else {
        writePlain(encoded);
      }
    }
    if (rows % ZoneMap.ZONE_ROWS != 0) {
      zones.endZone();
    }
    int start = out.size();
    out.writeVarint(pageCount).writeRaw(directory.array(), 0, directory.size());
    out.writeOptional(dictionary, entries -> pages.writeVector(out, entries));
    out.writeOptional(
        Optional.ofNullable(keyIndex), firsts -> pages.writeVector(out, firsts.vector()));
    zones.write(out, pages);
    out.seal(start);
    return start;
  }

  private void writePlain(DictionaryVector encoded) {
    for (int from = 0; from < encoded.size(); from += REPLAY_ROWS) {
      int[] ids =
          Arrays.copyOfRange(encoded.ids(), from, Math.min(encoded.size(), from + REPLAY_ROWS));
      writePages(encoded.dictionary().gather(ids, ids.length));
    }
  }

  private void writePages(Vector flat) {
    for (int from = 0; from < flat.size(); ) {
      int to = Math.min(flat.size(), from + PAGE_ROWS - rows % PAGE_ROWS);
      if (flat instanceof BytesVector bytes) {
        to = fitBytes(bytes, from, to);
      }
      int start = out.size();
      pages.write(out, flat, from, to, !key);
      zones.add(flat, from, to);
      endPage(start, flat, from, to - from);
      from = to;
    }
  }

  private int fitBytes(BytesVector bytes, int from, int limit) {
    long size = 0;
    int to = from;
    for (; to < limit && size < (key ? KEY_PAGE_BYTES : PAGE_BYTES); to++) {
      size += bytes.isNull(to) ? 0 : bytes.length(to);
    }
    rawBytes += size;
    return to;
  }

  private void writeIds(DictionaryVector encoded) {
    int[] ids = encoded.ids();
    int[] lastZone = new int[encoded.dictionary().size()];
    for (int from = 0; from < encoded.size(); from += PAGE_ROWS) {
      int to = Math.min(encoded.size(), from + PAGE_ROWS);
      int zone = 1 + from / ZoneMap.ZONE_ROWS;
      for (int row = from; row < to; row++) {
        if (lastZone[ids[row]] != zone) {
          lastZone[ids[row]] = zone;
          zones.add(encoded.dictionary(), ids[row], ids[row] + 1);
        }
      }
      int start = out.size();
      PackedIds.write(out, ids, from, to);
      endPage(start, encoded, from, to - from);
    }
    BytesVector entries = (BytesVector) encoded.dictionary();
    rawBytes += (long) encoded.size() * entries.ends()[entries.size() - 1] / entries.size();
  }

  private void endPage(int start, Vector values, int firstRow, int count) {
    out.seal(start);
    directory.writeVarint(count).writeVarint(out.size() - start);
    if (keyIndex != null) {
      keyIndex.append(values, firstRow);
    }
    pageCount++;
    rows += count;
    rawBytes += (long) Long.BYTES * count;
    if (rows % ZoneMap.ZONE_ROWS == 0) {
      zones.endZone();
    }
  }
}
