package dev.sluice.spi.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What all vectors do with their optional array of NULL flags. */
final class Nulls {
  private Nulls() {}

  static boolean @Nullable [] gather(boolean @Nullable [] nulls, int[] rows, int count) {
    if (nulls == null) {
      return null;
    }
    boolean[] gathered = new boolean[count];
    for (int i = 0; i < count; i++) {
      gathered[i] = nulls[rows[i]];
    }
    return gathered;
  }

  static boolean @Nullable [] copy(boolean @Nullable [] nulls, int size) {
    return nulls == null ? null : Arrays.copyOf(nulls, size);
  }

  static int bytes(boolean @Nullable [] nulls) {
    return nulls == null ? 0 : nulls.length;
  }

  static void checkCovers(int size, int length, boolean @Nullable [] nulls) {
    if (size < 0 || length < size || (nulls != null && nulls.length < size)) {
      throw new IllegalArgumentException("A vector of " + size + " rows has a shorter array");
    }
  }
}
