package dev.sluice.runtime.filter;

import dev.sluice.runtime.hash.Hashes;
import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.WideDecimalVector;
import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.type.Column;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A column whose value may be among a join's keys, by a Bloom filter that sets four bits of one
 * word for each key. Connectors do not know this kind of predicate, so the runtime alone applies
 * it.
 */
record InBloom(Column column, long[] words) implements ColumnPredicate, ValueCheck {
  private static final int KEYS_PER_WORD = 4;

  /** An empty filter with room for some keys. */
  static InBloom sizedFor(Column column, int keys, Allocator allocator) {
    return new InBloom(column, allocator.longs(keys / KEYS_PER_WORD + 1L));
  }

  void addAll(Vector flat) {
    for (long hash : hashes(flat)) {
      words[place(hash)] |= bits(hash);
    }
  }

  @Override
  public int select(Vector flat, boolean wanted, int[] rows) {
    long[] hashes = hashes(flat);
    int flip = wanted ? 1 : 0;
    int found = 0;
    for (int row = 0; row < hashes.length; row++) {
      long missing = bits(hashes[row]) & ~words[place(hashes[row])];
      rows[found] = row;
      found += (int) ((missing | -missing) >>> 63) ^ flip;
    }
    return found;
  }

  @Override
  public String toString() {
    return column.name() + " IN BLOOM(" + (long) Long.BYTES * words.length + " bytes)";
  }

  private int place(long hash) {
    return (int) (((hash >>> 32) * words.length) >>> 32);
  }

  private static long bits(long hash) {
    return (1L << (hash >>> 8))
        | (1L << (hash >>> 14))
        | (1L << (hash >>> 20))
        | (1L << (hash >>> 26));
  }

  private static long[] hashes(Vector flat) {
    long[] hashes = new long[flat.size()];
    if (flat instanceof LongVector longs) {
      for (int i = 0; i < hashes.length; i++) {
        hashes[i] = Hashes.mix(0, longs.values()[i]);
      }
    } else if (flat instanceof BytesVector bytes) {
      Arrays.setAll(hashes, i -> Hashes.of(bytes.data(), bytes.starts()[i], bytes.ends()[i]));
    } else if (flat instanceof DoubleVector doubles) {
      Arrays.setAll(hashes, i -> Hashes.mix(0, Hashes.bits(doubles.values()[i])));
    } else {
      @Nullable BigInteger[] decimals = ((WideDecimalVector) flat).values();
      for (int i = 0; i < hashes.length; i++) {
        BigInteger decimal = decimals[i];
        hashes[i] = Hashes.mix(0, decimal == null ? 0 : decimal.longValue());
      }
    }
    return hashes;
  }
}
