package dev.sluice.runtime.aggregate;

import dev.sluice.runtime.filter.SortableBits;
import dev.sluice.runtime.hash.Hashes;
import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.util.Arrays;

/** The least or greatest of strings or binaries. Their first eight bytes settle most contests. */
final class BytesExtreme implements Accumulator {
  private static final int ARRAY_BYTES = 24;

  private final Type type;
  private final int sign;
  private final Allocator allocator;

  private byte[][] best = {};
  private long[] prefixes = {};

  BytesExtreme(Type type, boolean greatest, Allocator allocator) {
    this.type = type;
    this.sign = greatest ? 1 : -1;
    this.allocator = allocator;
  }

  @Override
  public void reserve(int groupCount) {
    best = allocator.grow(best, groupCount);
    prefixes = allocator.grow(prefixes, groupCount);
  }

  @Override
  public void add(int[] groups, Vector values) {
    DictionaryVector encoded = values instanceof DictionaryVector known ? known : null;
    BytesVector flat = (BytesVector) (encoded == null ? values.flatten() : encoded.dictionary());
    int count = values.size();
    int[] rows = encoded == null ? Selection.prefix(count).rows() : encoded.ids();
    for (int i = 0; i < count; i++) {
      offer(groups[i], flat.data(), flat.starts()[rows[i]], flat.ends()[rows[i]]);
    }
  }

  @Override
  public void merge(Accumulator other, int[] groups, Runnable checkCancelled) {
    byte[][] others = ((BytesExtreme) other).best;
    for (int i = 0; i < groups.length; i++) {
      if (others[i] != null) {
        offer(groups[i], others[i], 0, others[i].length);
      }
    }
  }

  @Override
  public Vector results(int from, int count) {
    VectorBuilder results = VectorBuilder.of(type, count);
    for (int group = from; group < from + count; group++) {
      if (best[group] == null) {
        results.appendNull();
      } else {
        results.appendBytes(best[group], 0, best[group].length);
      }
    }
    return results.build();
  }

  private void offer(int group, byte[] bytes, int from, int to) {
    long prefix =
        Long.reverseBytes(Hashes.word(bytes, from, Math.min(Long.BYTES, to - from)))
            + Long.MIN_VALUE;
    byte[] held = best[group];
    if (held != null) {
      int order = SortableBits.order(prefix, prefixes[group]);
      if (order == 0) {
        order = Arrays.compareUnsigned(bytes, from, to, held, 0, held.length);
      }
      if (sign * order <= 0) {
        return;
      }
    }
    allocator.charge((long) to - from + (held == null ? ARRAY_BYTES : -held.length));
    best[group] = Arrays.copyOfRange(bytes, from, to);
    prefixes[group] = prefix;
  }
}
