package dev.sluice.runtime.filter;

import dev.sluice.spi.data.Selection;
import org.jspecify.annotations.Nullable;

/** Ways to make one selection from another. */
public final class Selections {
  private Selections() {}

  /** The rows below {@code count} that are not selected. */
  public static Selection complement(Selection selected, int count) {
    if (selected.size() == 0 || selected.size() == count) {
      return Selection.prefix(count - selected.size());
    }
    byte[] taken = new byte[count];
    int[] rows = selected.rows();
    for (int i = 0; i < selected.size(); i++) {
      taken[rows[i]] = 1;
    }
    int[] others = new int[count - selected.size() + 1];
    int found = 0;
    for (int row = 0; row < count; row++) {
      others[found] = row;
      found += taken[row] ^ 1;
    }
    return Selection.of(others, found);
  }

  /** The rows below {@code count} whose flag is as wanted. A null array has none set. */
  public static Selection flagged(boolean @Nullable [] flags, boolean wanted, int count) {
    if (flags == null) {
      return Selection.prefix(wanted ? 0 : count);
    }
    int[] rows = new int[count];
    int flip = wanted ? 0 : 1;
    int found = 0;
    for (int row = 0; row < count; row++) {
      rows[found] = row;
      found += (flags[row] ? 1 : 0) ^ flip;
    }
    return Selection.of(rows, found);
  }

  /** The selected elements of an array, in an array that may be longer, or the same one. */
  public static int[] pick(int[] values, Selection selected) {
    if (selected.isPrefix()) {
      return values;
    }
    int[] rows = selected.rows();
    int[] picked = new int[selected.size()];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = values[rows[i]];
    }
    return picked;
  }
}
