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
import java.util.List;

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

  /** One vector, valid until the next call, from parts that hold each row once. */
  Vector of(List<Part> parts, int count) {
    boolean wide = false;
    for (Part part : parts) {
      if (part.rows().size() == count) {
        return part.values();
      }
      wide |= entriesOf(part.values()) instanceof WideDecimalVector;
    }
    return Layout.of(type) == Layout.LONG && !wide ? ofLongs(parts, count) : ofAny(parts, count);
  }

  private Vector ofLongs(List<Part> parts, int count) {
    longs = longs.length < count ? new long[count] : longs;
    boolean[] nulls = null;
    for (Part part : parts) {
      LongVector flat = (LongVector) flattener.flatten(part.values());
      int[] rows = part.rows().rows();
      long[] values = flat.values();
      for (int i = 0; i < flat.size(); i++) {
        longs[rows[i]] = values[i];
      }
      boolean[] flags = flat.nulls();
      if (flags != null) {
        nulls = nulls == null ? new boolean[count] : nulls;
        for (int i = 0; i < flat.size(); i++) {
          nulls[rows[i]] = flags[i];
        }
      }
    }
    return new LongVector(type, count, longs, nulls);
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
