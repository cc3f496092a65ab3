package dev.sluice.olap.column;

import dev.sluice.olap.encoding.Encoder;
import dev.sluice.olap.encoding.Lz4;
import dev.sluice.olap.encoding.PackedLongs;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes the pages that {@link Page} reads, reusing its scratch space. */
public final class PageWriter {
  static final int MAX_PREFIX = 255;

  /** Less than this is not worth a call to the compressor. */
  private static final int MIN_COMPRESSED_BYTES = 256;

  private final Encoder joined = new Encoder();
  private final Encoder block = new Encoder();
  private long[] scratch = {};

  /** Writes a whole flat vector, for {@link Page#readVector}. */
  public void writeVector(Encoder out, Vector values) {
    write(out.writeVarint(values.size()), values, 0, values.size(), false);
  }

  /**
   * Writes the rows {@code from..to} of a flat vector.
   *
   * @param compress whether to shorten byte strings with LZ4. If not they lose only their common
   *     prefix, and can be searched where they lie
   */
  public void write(Encoder out, Vector values, int from, int to, boolean compress) {
    if (scratch.length < to - from) {
      scratch = new long[to - from];
    }
    if (values instanceof LongVector longs) {
      writeLongs(out, longs, from, to);
    } else {
      writeBytes(out, (BytesVector) values, from, to, compress);
    }
  }

  private void writeLongs(Encoder out, LongVector longs, int from, int to) {
    boolean[] nulls = longs.nulls();
    writeNulls(out, nulls, from, to);
    if (nulls == null) {
      PackedLongs.write(out, longs.values(), from, to);
      return;
    }
    // A NULL row takes another row's value, so that it does not widen the run.
    int present = from;
    while (present < to && nulls[present]) {
      present++;
    }
    long filler = present < to ? longs.values()[present] : 0;
    for (int row = from; row < to; row++) {
      scratch[row - from] = nulls[row] ? filler : longs.values()[row];
    }
    PackedLongs.write(out, scratch, 0, to - from);
  }

  private void writeBytes(Encoder out, BytesVector bytes, int from, int to, boolean compress) {
    writeNulls(out, bytes.nulls(), from, to);
    int prefix = compress || to - from < 2 ? 0 : commonPrefix(bytes, from, to);
    int first = prefix == 0 ? 0 : bytes.starts()[from];
    out.writeBytes(bytes.data(), first, first + prefix);
    joined.clear();
    for (int row = from; row < to; row++) {
      int length = bytes.isNull(row) ? 0 : bytes.length(row) - prefix;
      scratch[row - from] = length;
      joined.writeRaw(bytes.data(), bytes.ends()[row] - length, bytes.ends()[row]);
    }
    PackedLongs.write(out, scratch, 0, to - from);
    out.writeVarint(joined.size());
    block.clear();
    if (compress && joined.size() >= MIN_COMPRESSED_BYTES) {
      Lz4.compress(joined.array(), joined.size(), block);
    }
    if (block.size() > 0 && block.size() < joined.size() - joined.size() / 8) {
      out.writeBytes(block.array(), 0, block.size());
    } else {
      out.writeVarint(0).writeRaw(joined.array(), 0, joined.size());
    }
  }

  private void writeNulls(Encoder out, boolean @Nullable [] nulls, int from, int to) {
    if (nulls == null) {
      // A run of zeros is the same bytes whatever its length.
      PackedLongs.write(out, scratch, 0, 0);
      return;
    }
    for (int row = from; row < to; row++) {
      scratch[row - from] = nulls[row] ? 1 : 0;
    }
    PackedLongs.write(out, scratch, 0, to - from);
  }

  private static int commonPrefix(BytesVector bytes, int from, int to) {
    int first = bytes.starts()[from];
    int length = MAX_PREFIX;
    for (int row = from; row < to && length > 0; row++) {
      int start = bytes.starts()[row];
      length = bytes.isNull(row) ? 0 : Math.min(length, bytes.length(row));
      int differs =
          Arrays.mismatch(bytes.data(), first, first + length, bytes.data(), start, start + length);
      length = differs < 0 ? length : differs;
    }
    return length;
  }
}
