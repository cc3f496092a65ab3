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

  private static final int[] NONE = {};

  private final Buffers buffers;
  private final int[] read;

  /** For each position, an element for each line. The positions that are not read have none. */
  private final int[][] starts;

  private final int[][] ends;

  FieldRanges(ReadPlan plan, Buffers buffers) {
    this.buffers = buffers;
    read =
        IntStream.range(0, plan.columns().size())
            .map(plan::position)
            .filter(position -> position >= 0)
            .distinct()
            .toArray();
    starts = new int[plan.dataColumns().size()][];
    Arrays.fill(starts, NONE);
    ends = starts.clone();
  }

  /** The number of fields that a line should have. */
  int declared() {
    return starts.length;
  }

  /** Makes every field of some lines absent. */
  void reset(int lines) {
    for (int position : read) {
      starts[position] = buffers.grow(starts[position], lines);
      ends[position] = buffers.grow(ends[position], lines);
      Arrays.fill(starts[position], 0, lines, ABSENT);
    }
  }

  /** Makes every field of one line absent. */
  void clear(int line) {
    for (int position : read) {
      starts[position][line] = ABSENT;
    }
  }

  /** Records a field, which may be one that is not read, or lie past the table's last. */
  void set(int line, int position, int start, int end) {
    if (position < starts.length && line < starts[position].length) {
      starts[position][line] = start;
      ends[position][line] = end;
    }
  }

  /** Where a field starts in each line. */
  int[] starts(int position) {
    return starts[position];
  }

  /** Where a field ends in each line that has it. */
  int[] ends(int position) {
    return ends[position];
  }

  /** A field of some lines as strings that point into the lines. */
  BytesVector strings(Type type, byte[] data, int position, Selection rows) {
    int size = rows.size();
    int[] selected = rows.rows();
    int[] allStarts = starts[position];
    int[] allEnds = ends[position];
    int[] from = new int[size];
    int[] to = new int[size];
    boolean[] nulls = null;
    for (int i = 0; i < size; i++) {
      if (allStarts[selected[i]] != ABSENT) {
        from[i] = allStarts[selected[i]];
        to[i] = allEnds[selected[i]];
      } else {
        nulls = nulls == null ? new boolean[size] : nulls;
        nulls[i] = true;
      }
    }
    return Coercion.fit(new BytesVector(type, size, data, from, to, nulls), type);
  }
}
