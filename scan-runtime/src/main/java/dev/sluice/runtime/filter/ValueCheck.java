package dev.sluice.runtime.filter;

import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.Vector;

/** A test of each value of a flat vector: the inner loop of a filter. */
public interface ValueCheck {
  /**
   * Writes the rows whose outcome is {@code wanted} to {@code rows}, which has room for all, and
   * returns their number. NULL rows may go either way.
   */
  int select(Vector flat, boolean wanted, int[] rows);

  /** A test of strings or binaries, made from a test of one. */
  static ValueCheck ofBytes(OfBytes test) {
    return (flat, wanted, rows) -> {
      BytesVector values = (BytesVector) flat;
      int found = 0;
      for (int row = 0; row < values.size(); row++) {
        rows[found] = row;
        found +=
            test.holds(values.data(), values.starts()[row], values.ends()[row]) == wanted ? 1 : 0;
      }
      return found;
    };
  }

  /** A test of one string or binary. */
  interface OfBytes {
    boolean holds(byte[] bytes, int from, int to);
  }
}
