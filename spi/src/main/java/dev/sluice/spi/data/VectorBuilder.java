package dev.sluice.spi.data;

import dev.sluice.spi.type.Type;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Builds a flat vector by appending values, growing as needed. The primitive methods apply only to
 * types of their {@link Layout}. Not safe for several threads.
 *
 * @since 14.0
 */
public abstract sealed class VectorBuilder
    permits LongBuilder, DoubleBuilder, BytesBuilder, NestedBuilder {
  final Type type;
  int size;
  boolean @Nullable [] nulls;
  private int capacity;

  VectorBuilder(Type type, int capacity) {
    this.type = type;
    this.capacity = capacity;
  }

  /** A builder with room for {@code expectedSize} rows. */
  public static VectorBuilder of(Type type, int expectedSize) {
    return switch (Layout.of(type)) {
      case LONG -> new LongBuilder(type, expectedSize);
      case DOUBLE -> new DoubleBuilder(type, expectedSize);
      case BYTES -> new BytesBuilder(type, expectedSize);
      case ARRAY, MAP, STRUCT -> new NestedBuilder(type, expectedSize);
    };
  }

  /** The number of rows so far. */
  public final int size() {
    return size;
  }

  public final VectorBuilder appendNull() {
    int row = claim(1);
    markNull(row);
    fillNull(row);
    return this;
  }

  public VectorBuilder appendLong(long value) {
    throw wrongLayout();
  }

  /** Appends a decimal's digits at the type's scale. */
  public VectorBuilder appendUnscaled(BigInteger value) {
    throw wrongLayout();
  }

  public VectorBuilder appendDouble(double value) {
    throw wrongLayout();
  }

  /** Appends a copy of {@code bytes[from..to)}. */
  public VectorBuilder appendBytes(byte[] bytes, int from, int to) {
    throw wrongLayout();
  }

  /**
   * The builder of a nested type's field. Append a row's parts there, then call {@link #endRow}.
   */
  public VectorBuilder child(int index) {
    throw wrongLayout();
  }

  /** Appends an array, map or struct of what its children have gained since the last row. */
  public VectorBuilder endRow() {
    throw wrongLayout();
  }

  /**
   * Appends NULL or an object of the class that {@link Type.Kind} names. Any {@link Number} serves
   * for an integer or floating-point type.
   *
   * @throws ArithmeticException if an integer or decimal would lose digits
   */
  public final VectorBuilder append(@Nullable Object value) {
    return value == null ? appendNull() : appendObject(value);
  }

  /** Appends one row of a vector of this type. */
  public final VectorBuilder append(Vector source, int row) {
    if (source instanceof DictionaryVector encoded) {
      return append(encoded.dictionary(), encoded.ids()[row]);
    } else if (source instanceof ConstantVector constant) {
      return append(constant.value(), 0);
    }
    return source.isNull(row) ? appendNull() : appendFlat(source, row);
  }

  /** Appends every row of a vector of this type. */
  public VectorBuilder appendAll(Vector source) {
    for (int row = 0; row < source.size(); row++) {
      append(source, row);
    }
    return this;
  }

  /** The rows so far. The vector shares the builder's arrays, and later appends leave it intact. */
  public abstract Vector build();

  /** About how many bytes of heap the builder keeps alive. */
  public abstract long retainedBytes();

  abstract VectorBuilder appendObject(Object value);

  abstract VectorBuilder appendFlat(Vector source, int row);

  abstract void resize(int newCapacity);

  void fillNull(int row) {}

  /** Makes room for some rows and returns the first. This may replace the arrays. */
  final int claim(int count) {
    int first = size;
    size = Math.addExact(size, count);
    if (size > capacity) {
      capacity = Math.max(size, capacity + (capacity >> 1) + 8);
      nulls = Nulls.copy(nulls, capacity);
      resize(capacity);
    }
    return first;
  }

  final void markNulls(int first, boolean @Nullable [] flags, int count) {
    for (int i = 0; flags != null && i < count; i++) {
      if (flags[i]) {
        markNull(first + i);
      }
    }
  }

  private void markNull(int row) {
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    nulls[row] = true;
  }

  private IllegalArgumentException wrongLayout() {
    return new IllegalArgumentException("That kind of value does not go in a vector of " + type);
  }
}
