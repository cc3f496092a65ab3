package dev.sluice.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.runtime.expression.NumberText;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.util.Arrays;

/** Collects UTF-8 on its way to a stream. It is not synchronised, and takes numbers unboxed. */
final class TextBuffer {
  private static final int DRAIN_AT = 1 << 16;

  private final OutputStream out;
  private byte[] bytes = new byte[1024];
  private int size;

  TextBuffer(OutputStream out) {
    this.out = out;
  }

  void put(char ascii) {
    reserve(1);
    bytes[size++] = (byte) ascii;
  }

  void put(String text) {
    put(text.getBytes(UTF_8));
  }

  void put(byte[] text) {
    put(text, 0, text.length);
  }

  void put(byte[] text, int from, int to) {
    reserve(to - from);
    System.arraycopy(text, from, bytes, size, to - from);
    size += to - from;
  }

  /** Writes {@code unscaled} with a point before its last {@code scale} digits. */
  void putNumber(long unscaled, int scale) {
    reserve(NumberText.MAX_BYTES);
    size = NumberText.write(unscaled, scale, bytes, size);
  }

  /** Writes a date as {@link LocalDate#toString()} does. */
  void putDate(long epochDay) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    if (date.getYear() < 1000 || date.getYear() > 9999) {
      put(date.toString());
      return;
    }
    // The digits yyyy0mm0dd, whose two spare zeros then become hyphens.
    putNumber(date.getYear() * 1_000_000L + date.getMonthValue() * 1000L + date.getDayOfMonth(), 0);
    bytes[size - 6] = '-';
    bytes[size - 3] = '-';
  }

  /** Ends a line, and passes the lines on once they are many. */
  void endLine() throws IOException {
    put('\n');
    if (size >= DRAIN_AT) {
      flush();
    }
  }

  void flush() throws IOException {
    out.write(bytes, 0, size);
    out.flush();
    size = 0;
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), 2 * bytes.length));
    }
  }
}
