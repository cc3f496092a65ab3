package dev.sluice.hive.format.text;

import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Buffers;
import java.io.IOException;
import java.util.Arrays;

/**
 * Cuts a split's text into batches of lines, which end at LF, CR LF or CR.
 *
 * <p>A split that does not start the file drops its first line, which the split before reads to the
 * end. The footer is the lines that are still held back when the file ends, so a split looks that
 * many lines past its last one.
 */
final class Lines {
  static final int MAX_LINE_BYTES = 64 << 20;
  private static final int BATCH_LINES = 2048;
  private static final int BLOCK_BYTES = 256 << 10;
  private static final long LF = ByteSearch.pattern('\n');
  private static final long CR = ByteSearch.pattern('\r');
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final TextSource source;
  private final Buffers buffers;
  private final int footerLines;

  private byte[] data = {};
  private int[] starts = {};
  private int[] ends = {};
  private int count;
  private int[] numbers = {};
  private int dropped;

  /** Where the array's first byte lies in the text. */
  private long origin;

  private int position;
  private int filled;
  private int capacity;
  private boolean exhausted;
  private long linesBefore;

  /** Where the file's first line starts, after any byte-order mark. */
  private int firstStart;

  Lines(TextSource source, Buffers buffers, int footerLines, long expectedBytes) {
    this.source = source;
    this.buffers = buffers;
    this.footerLines = footerLines;
    capacity = (int) Math.min(BLOCK_BYTES, expectedBytes + 64);
  }

  byte[] data() {
    return data;
  }

  int count() {
    return count;
  }

  int start(int line) {
    return starts[line];
  }

  /** Where a line ends, before its line break. */
  int end(int line) {
    return ends[line];
  }

  /** The number of a line in the source's text, from 1. */
  long number(int line) {
    return linesBefore + (dropped == 0 ? line : numbers[line]) + 1;
  }

  /** Where a line starts in the source's text. */
  long offset(int line) {
    return origin + starts[line];
  }

  /** Where the next line starts in the source's text. */
  long nextOffset() {
    return origin + position;
  }

  /** Starts at the file's beginning, and returns its first bytes. */
  byte[] startFile() throws IOException {
    while (filled < 8 && !exhausted) {
      refill();
    }
    firstStart = filled >= 3 && Arrays.equals(data, 0, 3, BYTE_ORDER_MARK, 0, 3) ? 3 : 0;
    position = firstStart;
    return Arrays.copyOf(data, Math.min(filled, 8));
  }

  /** Drops some lines, or all if there are fewer. */
  void skip(int lines) throws IOException {
    for (int left = lines, found = 1; left > 0 && found > 0; left -= found) {
      found = gather(Math.min(left, BATCH_LINES), 0);
      position = starts[found];
      linesBefore += found;
    }
  }

  /** Moves to the split's next lines. False if there are none. */
  boolean next() throws IOException {
    linesBefore += count + dropped;
    dropped = 0;
    count = 0;
    if (!owns(position)) {
      return false;
    }
    count = Math.max(0, gather(BATCH_LINES + footerLines, footerLines) - footerLines);
    while (count > 0 && !owns(starts[count - 1])) {
      count--;
    }
    position = starts[count];
    return count > 0;
  }

  /** Leaves out the current lines that hold only white space. The others keep their numbers. */
  void dropBlank() {
    numbers = buffers.grow(numbers, count);
    int kept = 0;
    for (int line = 0; line < count; line++) {
      if (!isBlank(data, starts[line], ends[line])) {
        starts[kept] = starts[line];
        ends[kept] = ends[line];
        numbers[kept++] = line;
      }
    }
    dropped = count - kept;
    count = kept;
  }

  static boolean isBlank(byte[] data, int from, int to) {
    int at = from;
    while (at < to && (data[at] == ' ' || data[at] == '\t')) {
      at++;
    }
    return at == to;
  }

  private boolean owns(int start) {
    return origin + start <= Math.max(source.lastOwned(), firstStart);
  }

  /** Finds up to {@code most} lines, and more than {@code spare} unless the text ends first. */
  private int gather(int most, int spare) throws IOException {
    while (true) {
      int found = cut(most);
      if (found > spare || exhausted) {
        return found;
      }
      refill();
    }
  }

  /** Finds the whole lines in the array. The start after the last is where the rest begins. */
  private int cut(int most) {
    int room = Math.min(most, filled - position) + 1;
    starts = buffers.grow(starts, room);
    ends = buffers.grow(ends, room);
    byte[] bytes = data;
    int found = 0;
    int at = position;
    while (found < most && at < filled) {
      int end = ByteSearch.find(bytes, at, filled, LF, CR);
      boolean mayGoOn = end == filled || (end == filled - 1 && bytes[end] == '\r');
      if (mayGoOn && !exhausted) {
        break;
      }
      starts[found] = at;
      ends[found++] = end;
      at = Math.min(filled, bytes[end] == '\r' && bytes[end + 1] == '\n' ? end + 2 : end + 1);
    }
    starts[found] = at;
    return found;
  }

  private void refill() throws IOException {
    int kept = filled - position;
    if (kept > MAX_LINE_BYTES) {
      throw BadFile.tooLarge(
          "a line",
          MAX_LINE_BYTES,
          "Check that the file is text, with a line break after each row.");
    }
    System.arraycopy(data, position, data, 0, kept);
    origin += position;
    position = 0;
    filled = kept;
    capacity = Math.min(Math.max(capacity, 2 * kept), MAX_LINE_BYTES + BLOCK_BYTES);
    data = buffers.grow(data, capacity);
    // Reading at least as much again keeps the search of a long line linear.
    do {
      int read = source.text().read(data, filled, capacity - filled);
      exhausted = read < 0;
      filled += Math.max(read, 0);
    } while (!exhausted && filled < Math.min(capacity, 2 * kept + 1));
  }
}
