package dev.sluice.runtime.hash;

import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.Layout;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.util.List;

/**
 * A set of keys, each numbered from 0 as it is first added. A key has a value for each column. NULL
 * equals NULL, NaN equals NaN, and -0.0 equals 0.0.
 */
public abstract sealed class KeyTable permits BytesTable, ObjectTable, TupleTable {
  /** The number of a key that is not in the table. */
  public static final int ABSENT = -1;

  /** Turns keys into their numbers. Used by one thread at a time. */
  public interface Lookup {
    /**
     * The number of each of {@code count} keys, in an array that is valid until the next call and
     * must not be written to.
     */
    int[] numbers(List<Vector> keys, int count);
  }

  private final int columnCount;

  KeyTable(int columnCount) {
    this.columnCount = columnCount;
  }

  /** An empty table for keys of these types. With no types, all keys are equal. */
  public static KeyTable of(List<Type> types, Allocator allocator) {
    if (types.size() == 1 && types.get(0).isNested()) {
      return new ObjectTable(types.get(0), allocator);
    } else if (types.size() == 1 && Layout.of(types.get(0)) == Layout.BYTES) {
      return new BytesTable(types.get(0), allocator);
    }
    return new TupleTable(types, allocator);
  }

  /** The number of distinct keys. */
  public abstract int size();

  /** One column of the keys that are numbered {@code from} and up. */
  public abstract Vector keys(int column, int from, int count);

  /**
   * Frees what finding a key needs. From then on there are no finders, and an adder may be given
   * only keys that are new.
   */
  public void seal() {}

  /** A lookup that adds the keys it does not find. */
  public final Lookup adder() {
    return lookup(true);
  }

  /**
   * A lookup that gives {@link #ABSENT} for the keys it does not find. Make it once the table is
   * complete; from then on, any number of threads may each use their own.
   */
  public final Lookup finder() {
    return lookup(false);
  }

  final Lookup lookup(boolean adding) {
    Lookup rowByRow = rowLookup(adding);
    return columnCount == 1 ? new DictionaryLookup(rowByRow) : rowByRow;
  }

  abstract Lookup rowLookup(boolean adding);
}
