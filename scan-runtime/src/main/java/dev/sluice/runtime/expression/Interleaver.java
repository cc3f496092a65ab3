package dev.sluice.runtime.expression;

import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.Layout;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.data.WideDecimalVector;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the values of several branches back in the order of their rows. It serves one lane. */
final class Interleaver {
  /** The values of some rows. */
  record Part(Selection rows, Vector values) {}

  private final Type type;
  private final Flattener flattener = new Flattener();
  private long[] longs = {};

  Interleaver(Type type) {
    this.type = type;
  }

  /** One vector, valid until the next call, from parts that hold every row. Later parts win. */
  Vector of(List<Part> parts, int count) {
    if (parts.size() == 1) {
      return parts.get(0).values();
    }
    boolean wide = false;
    for (Part part : parts) {
      wide |= entriesOf(part.values()) instanceof WideDecimalVector;
    }
    return Layout.of(type) == Layout.LONG && !wide ? ofLongs(parts, count) : ofAny(parts, count);
  }

  private Vector ofLongs(List<Part> parts, int count) {
    longs = longs.length < count ? new long[count] : longs;
    boolean[] nulls = null;
    for (Part part : parts) {
      boolean constant = part.values() instanceof ConstantVector;
      LongVector flat =
          (LongVector) (constant ? entriesOf(part.values()) : flattener.flatten(part.values()));
      if (nulls == null && flat.nulls() != null) {
        nulls = new boolean[count];
      }
      int size = part.rows().size();
      if (constant && part.rows().isPrefix()) {
        Arrays.fill(longs, 0, size, flat.values()[0]);
        if (nulls != null) {
          Arrays.fill(nulls, 0, size, flat.isNull(0));
        }
      } else {
        scatter(flat, constant ? 0 : -1, part.rows().rows(), size, nulls);
      }
    }
    return new LongVector(type, count, longs, nulls);
  }

  /** {@code mask} is 0 to repeat the first value, and else all ones. */
  private void scatter(
      LongVector flat, int mask, int[] rows, int size, boolean @Nullable [] nulls) {
    long[] from = flat.values();
    long[] into = longs;
    for (int i = 0; i < size; i++) {
      into[rows[i]] = from[i & mask];
    }
    if (nulls != null) {
      for (int i = 0; i < size; i++) {
        nulls[rows[i]] = flat.isNull(i & mask);
      }
    }
  }

  /**
   * The parts' entries make a dictionary, so that a constant or a repeated string is copied once.
   */
  private Vector ofAny(List<Part> parts, int count) {
    VectorBuilder entries = VectorBuilder.of(type, parts.size());
    int[] ids = new int[count];
    for (Part part : parts) {
      int[] rows = part.rows().rows();
      int size = part.rows().size();
      int first = entries.size();
      if (part.values() instanceof DictionaryVector encoded
          && encoded.dictionary().size() <= size) {
        entries.appendAll(encoded.dictionary());
        for (int i = 0; i < size; i++) {
          ids[rows[i]] = first + encoded.ids()[i];
        }
      } else {
        int step = part.values() instanceof ConstantVector ? 0 : 1;
        entries.appendAll(step == 0 ? entriesOf(part.values()) : part.values());
        for (int i = 0; i < size; i++) {
          ids[rows[i]] = first + i * step;
        }
      }
    }
    Vector merged = new DictionaryVector(entries.build(), count, ids);
    return 2 * entries.size() > count ? merged.flatten() : merged;
  }

  private static Vector entriesOf(Vector values) {
    return values instanceof DictionaryVector encoded
        ? encoded.dictionary()
        : values instanceof ConstantVector constant ? constant.value() : values;
  }
}
