package dev.sluice.hive.format.parquet.write;

import dev.sluice.spi.data.Vector;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * Values of one leaf, numbered as they are added. They are a chunk's dictionary if they were
 * interned, and a plain page if they were appended.
 */
abstract sealed class LeafValues permits NumberValues, BytesValues {
  private static final int FIRST_CAPACITY = 16;

  /** Open addressing, at most half full. A bucket holds a hash, then an id plus one. */
  private long[] buckets = new long[FIRST_CAPACITY];

  int size;

  /** The length of the plain encoding. */
  int bytes;

  static LeafValues of(PrimitiveType type) {
    return switch (type.getPrimitiveTypeName()) {
      case BINARY -> new BytesValues(false);
      case FIXED_LEN_BYTE_ARRAY -> new BytesValues(true);
      default -> new NumberValues(type.getPrimitiveTypeName());
    };
  }

  /** Takes the flat vector that later rows refer to, and returns which of them are NULL. */
  abstract boolean @Nullable [] use(Vector flat);

  /** Adds a row's value, and returns its id. */
  abstract int append(int row);

  /** The id of a row's value, which is added only if it is new. */
  final int intern(int row) {
    int hash = hash(row);
    int mask = buckets.length - 1;
    int at = home(hash, mask);
    for (long bucket; (bucket = buckets[at]) != 0; at = (at + 1) & mask) {
      if ((int) (bucket >> Integer.SIZE) == hash && holds((int) bucket - 1, row)) {
        return (int) bucket - 1;
      }
    }
    int id = append(row);
    buckets[at] = ((long) hash << Integer.SIZE) | (id + 1);
    if (2 * size > buckets.length) {
      rehash();
    }
    return id;
  }

  /** All values in the plain encoding, which is valid until they next change. */
  abstract BytesInput plain();

  /** Adds the values of some ids to a page's statistics. */
  abstract void describe(int[] ids, int count, Statistics<?> statistics);

  abstract long bloomHash(int id, BloomFilter filter);

  final void clear() {
    size = 0;
    bytes = 0;
    buckets = new long[FIRST_CAPACITY];
  }

  long retainedBytes() {
    return 8L * buckets.length;
  }

  abstract int hash(int row);

  /** Whether an id whose value has the hash of a row's stands for that value. */
  abstract boolean holds(int id, int row);

  /** The high bits of a hash are its best. */
  private static int home(int hash, int mask) {
    return hash >>> Integer.numberOfLeadingZeros(mask);
  }

  private void rehash() {
    long[] larger = new long[2 * buckets.length];
    int mask = larger.length - 1;
    for (long bucket : buckets) {
      if (bucket != 0) {
        int at = home((int) (bucket >> Integer.SIZE), mask);
        while (larger[at] != 0) {
          at = (at + 1) & mask;
        }
        larger[at] = bucket;
      }
    }
    buckets = larger;
  }
}
