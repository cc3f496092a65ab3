package dev.sluice.hive.format.text;

import dev.sluice.hive.format.read.Buffers;
import dev.sluice.hive.format.read.Coercion;
import dev.sluice.hive.format.read.ReadPlan;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Where the fields of each line of a batch lie, for the positions that a scan reads. */
final class FieldRanges {
  /** The start of a field that the line does not have, or that is NULL. */
  static final int ABSENT = -1;

  private final Buffers buffers;
  private final int width;
  private int[] starts = {};
  private int[] ends = {};

  /** For each position in a line, its place in a row of ranges. The unread ones share the last. */
  private final int[] slots;

  FieldRanges(ReadPlan plan, Buffers buffers) {
    this.buffers = buffers;
    int[] read =
        IntStream.range(0, plan.columns().size())
            .map(plan::position)
            .filter(position -> position >= 0)
            .distinct()
            .toArray();
    width = read.length + 1;
    slots = new int[plan.dataColumns().size()];
    Arrays.fill(slots, read.length);
    for (int slot = 0; slot < read.length; slot++) {
      slots[read[slot]] = slot;
    }
  }

  /** The number of fields that a line should have. */
  int declared() {
    return slots.length;
  }

  /** Makes every field of some lines absent. */
  void reset(int lines) {
    starts = buffers.grow(starts, lines * width);
    ends = buffers.grow(ends, lines * width);
    Arrays.fill(starts, 0, lines * width, ABSENT);
  }

  /** Records a field, which may be past the table's last. */
  void set(int line, int position, int start, int end) {
    if (position < slots.length) {
      int at = line * width + slots[position];
      starts[at] = start;
      ends[at] = end;
    }
  }

  int start(int line, int position) {
    return starts[line * width + slots[position]];
  }

  int end(int line, int position) {
    return ends[line * width + slots[position]];
  }

  /** A field of some lines as strings that point into the lines. */
  BytesVector strings(Type type, byte[] data, int position, Selection rows) {
    int size = rows.size();
    int[] from = new int[size];
    int[] to = new int[size];
    boolean[] nulls = null;
    for (int i = 0; i < size; i++) {
      int at = rows.row(i) * width + slots[position];
      if (starts[at] != ABSENT) {
        from[i] = starts[at];
        to[i] = ends[at];
      } else {
        nulls = nulls == null ? new boolean[size] : nulls;
        nulls[i] = true;
      }
    }
    return Coercion.fit(new BytesVector(type, size, data, from, to, nulls), type);
  }
}
