package dev.sluice.hive.format.parquet;

import dev.sluice.hive.format.parquet.decode.ValueBuffer;
import dev.sluice.hive.format.parquet.schema.LeafConversion;
import dev.sluice.hive.format.read.Buffers;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** A chunk's dictionary, converted to the table's type once for all of its rows. */
final class Dictionary {
  private final ValueBuffer stored;
  private final Buffers buffers;
  private @Nullable Vector entries;
  private @Nullable Vector entriesAndNull;

  /** Holds stored entries, in arrays that nothing overwrites. */
  Dictionary(ValueBuffer stored, Buffers buffers) {
    this.stored = stored;
    this.buffers = buffers;
  }

  ValueBuffer stored() {
    return stored;
  }

  /** The vector of some ids. Strings stay encoded, and numbers are looked up. */
  Vector decode(ValueBuffer encoded, boolean @Nullable [] nulls, LeafConversion conversion) {
    Vector dictionary = entries(conversion, nulls != null);
    int[] ids = encoded.ids();
    int size = encoded.size();
    if (dictionary instanceof LongVector numbers) {
      long[] from = numbers.values();
      long[] out = encoded.convertedLongs();
      for (int i = 0; i < size; i++) {
        out[i] = from[ids[i]];
      }
      return new LongVector(numbers.type(), size, out, nulls);
    } else if (dictionary instanceof DoubleVector numbers) {
      double[] from = numbers.values();
      double[] out = encoded.convertedDoubles();
      for (int i = 0; i < size; i++) {
        out[i] = from[ids[i]];
      }
      return new DoubleVector(numbers.type(), size, out, nulls);
    }
    return new DictionaryVector(dictionary, size, ids);
  }

  /** Gives the dictionary's memory back. */
  void release() {
    buffers.close();
  }

  /**
   * The entry for NULL is added when the first NULL appears, so that other chunks need no flags.
   */
  private Vector entries(LeafConversion conversion, boolean needsNull) {
    if (entries == null) {
      entries = conversion.apply(stored, null);
    }
    if (needsNull && entriesAndNull == null) {
      buffers.charge(entries.retainedBytes());
      entriesAndNull =
          VectorBuilder.of(entries.type(), entries.size() + 1)
              .appendAll(entries)
              .appendNull()
              .build();
    }
    return entriesAndNull == null ? entries : entriesAndNull;
  }
}
