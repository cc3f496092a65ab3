package dev.sluice.runtime.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.runtime.filter.ValueCheck;
import dev.sluice.runtime.hash.Hashes;
import dev.sluice.spi.SluiceException;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A LIKE pattern, matched on UTF-8 bytes. Percent signs cut it into pieces. The first and last are
 * anchored, and each between takes its leftmost place, so nothing backtracks.
 */
final class LikePattern implements ValueCheck.OfBytes {
  /** Stands for an underscore in a piece. UTF-8 never holds this byte. */
  private static final byte ANY_CHARACTER = (byte) 0xFF;

  private static final long ONES = 0x0101010101010101L;

  private final byte[][] pieces;

  LikePattern(String pattern, @Nullable String escape) {
    if (escape != null && escape.codePointCount(0, escape.length()) != 1) {
      throw SluiceException.userError(
          "The ESCAPE of LIKE is '" + escape + "'. Give exactly one character.");
    }
    int escaper = escape == null ? -1 : escape.codePointAt(0);
    List<byte[]> cut = new ArrayList<>();
    ByteArrayOutputStream piece = new ByteArrayOutputStream();
    boolean escaped = false;
    for (int character : pattern.codePoints().toArray()) {
      if (!escaped && character == escaper) {
        escaped = true;
      } else if (!escaped && character == '%') {
        cut.add(piece.toByteArray());
        piece.reset();
      } else if (!escaped && character == '_') {
        piece.write(ANY_CHARACTER);
      } else {
        piece.writeBytes(Character.toString(character).getBytes(UTF_8));
        escaped = false;
      }
    }
    if (escaped) {
      throw SluiceException.userError(
          "The LIKE pattern '"
              + pattern
              + "' ends with its escape character. Write that character twice to match it.");
    }
    cut.add(piece.toByteArray());
    pieces = cut.toArray(byte[][]::new);
  }

  @Override
  public boolean holds(byte[] bytes, int from, int to) {
    int at = matchAt(pieces[0], bytes, from, to);
    if (pieces.length == 1) {
      return at == to;
    }
    for (int i = 1; i < pieces.length - 1 && at >= 0; i++) {
      at = find(pieces[i], bytes, at, to);
    }
    return at >= 0 && endsWith(pieces[pieces.length - 1], bytes, at, to);
  }

  /** Where a piece ends if it starts at {@code from}, or -1. */
  private static int matchAt(byte[] piece, byte[] bytes, int from, int to) {
    int at = from;
    for (byte expected : piece) {
      if (at == to || (bytes[at] != expected && expected != ANY_CHARACTER)) {
        return -1;
      }
      do {
        at++;
      } while (expected == ANY_CHARACTER && at < to && continues(bytes[at]));
    }
    return at;
  }

  private static boolean endsWith(byte[] piece, byte[] bytes, int from, int to) {
    int at = to;
    for (int i = piece.length - 1; i >= 0; i--) {
      do {
        at--;
      } while (piece[i] == ANY_CHARACTER && at >= from && continues(bytes[at]));
      if (at < from || (bytes[at] != piece[i] && piece[i] != ANY_CHARACTER)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Where a piece's leftmost match ends, or -1. Looks for its first two bytes at eight places at
   * once.
   */
  private static int find(byte[] piece, byte[] bytes, int from, int to) {
    if (piece.length == 0) {
      return from;
    }
    long first = (piece[0] & 0xFFL) * ONES;
    long firstCounts = piece[0] == ANY_CHARACTER ? 0 : -1;
    long second = (piece[Math.min(1, piece.length - 1)] & 0xFFL) * ONES;
    long secondCounts = piece.length == 1 || piece[1] == ANY_CHARACTER ? 0 : firstCounts;
    int last = to - piece.length;
    for (int block = from; block <= last; block += Long.BYTES) {
      long differs =
          ((wordAt(bytes, block) ^ first) & firstCounts)
              | ((wordAt(bytes, block + 1) ^ second) & secondCounts);
      // Flags each zero byte, and may flag some after one: matchAt has the last word.
      for (long found = (differs - ONES) & ~differs & (ONES << 7); found != 0; found &= found - 1) {
        int start = block + (Long.numberOfTrailingZeros(found) >> 3);
        int end = start > last || continues(bytes[start]) ? -1 : matchAt(piece, bytes, start, to);
        if (end >= 0) {
          return end;
        }
      }
    }
    return -1;
  }

  private static long wordAt(byte[] bytes, int at) {
    return Hashes.word(bytes, at, Math.min(Long.BYTES, bytes.length - at));
  }

  private static boolean continues(byte b) {
    return (b & 0xC0) == 0x80;
  }
}
