package dev.sluice.sql.function;

import static dev.sluice.sql.function.Parameter.BINARY;
import static dev.sluice.sql.function.Parameter.INTEGER;
import static dev.sluice.sql.function.Parameter.STRING;

import dev.sluice.runtime.hash.Hashes;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Functions of strings. They work on UTF-8 and count code points. */
final class StringFunctions {
  private static final int MAX_RESULT_BYTES = 64 << 20;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private StringFunctions() {}

  static List<Form> all() {
    return List.of(
        Form.of("length", Type.INT, (row, out) -> out.appendLong(codePoints(row)), STRING),
        Form.of("length", Type.INT, (row, out) -> out.appendLong(row.length(0)), BINARY),
        Form.of("octet_length", Type.INT, (row, out) -> out.appendLong(row.length(0)), STRING),
        Form.of("octet_length", Type.INT, (row, out) -> out.appendLong(row.length(0)), BINARY),
        Form.of(
            "upper",
            Type.STRING,
            (row, out) -> out.append(row.text(0).toUpperCase(Locale.ROOT)),
            STRING),
        Form.of(
            "lower",
            Type.STRING,
            (row, out) -> out.append(row.text(0).toLowerCase(Locale.ROOT)),
            STRING),
        Form.of("substring", Type.STRING, StringFunctions::substring, STRING, INTEGER, INTEGER)
            .lastOptional(),
        Form.of(
                "position",
                Type.INT,
                (row, out) -> out.appendLong(position(row, 1, 0)),
                STRING,
                STRING,
                INTEGER)
            .lastOptional(),
        Form.of(
            "instr", Type.INT, (row, out) -> out.appendLong(position(row, 0, 1)), STRING, STRING),
        Form.of(
            "starts_with",
            Type.BOOLEAN,
            (row, out) -> out.append(holdsAt(row, 0, 1, row.start(0))),
            STRING,
            STRING),
        Form.of(
            "ends_with",
            Type.BOOLEAN,
            (row, out) -> out.append(holdsAt(row, 0, 1, row.end(0) - row.length(1))),
            STRING,
            STRING),
        Form.of("replace", Type.STRING, StringFunctions::replace, STRING, STRING, STRING),
        Form.of(
                "btrim",
                Type.STRING,
                (row, out) -> out.append(trimEnd(row, trimStart(row))),
                STRING,
                STRING)
            .lastOptional(),
        Form.of("ltrim", Type.STRING, (row, out) -> out.append(trimStart(row)), STRING, STRING)
            .lastOptional(),
        Form.of(
                "rtrim",
                Type.STRING,
                (row, out) -> out.append(trimEnd(row, row.text(0))),
                STRING,
                STRING)
            .lastOptional(),
        Form.stateful("concat", Type.STRING, Concatenation::new, STRING).repeating(),
        Form.of(
            "reverse",
            Type.STRING,
            (row, out) -> out.append(new StringBuilder(row.text(0)).reverse().toString()),
            STRING),
        Form.of("left", Type.STRING, (row, out) -> slice(row, 0, kept(row), out), STRING, INTEGER),
        Form.of(
            "right",
            Type.STRING,
            (row, out) -> slice(row, codePoints(row) - kept(row), Long.MAX_VALUE, out),
            STRING,
            INTEGER),
        Form.of("repeat", Type.STRING, StringFunctions::repeat, STRING, INTEGER),
        Form.of("lpad", Type.STRING, (row, out) -> pad(row, true, out), STRING, INTEGER, STRING)
            .lastOptional(),
        Form.of("rpad", Type.STRING, (row, out) -> pad(row, false, out), STRING, INTEGER, STRING)
            .lastOptional(),
        Form.stateful("sha2", Type.STRING, StringFunctions::sha2, STRING, INTEGER),
        Form.stateful("sha2", Type.STRING, StringFunctions::sha2, BINARY, INTEGER));
  }

  private static int codePoints(Row row) {
    return codePoints(row.data(0), row.start(0), row.end(0));
  }

  private static int codePoints(byte[] data, int from, int to) {
    int count = to - from;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Hashes.word(data, at, Math.min(Long.BYTES, to - at));
      // A byte that continues a code point starts with the bits 10.
      count -= Long.bitCount(word & ~(word << 1) & HIGH_BITS);
    }
    return count;
  }

  /** The offset that lies some code points after another, or else the end. */
  private static int skip(byte[] data, int from, int end, long codePoints) {
    int at = from;
    long left = codePoints;
    while (left >= Long.BYTES
        && end - at >= Long.BYTES
        && (Hashes.word(data, at, Long.BYTES) & HIGH_BITS) == 0) {
      at += Long.BYTES;
      left -= Long.BYTES;
    }
    for (; left > 0 && at < end; left--) {
      do {
        at++;
      } while (at < end && (data[at] & 0xC0) == 0x80);
    }
    return at;
  }

  private static void slice(Row row, long skipped, long count, VectorBuilder out) {
    int from = skip(row.data(0), row.start(0), row.end(0), skipped);
    out.appendBytes(row.data(0), from, skip(row.data(0), from, row.end(0), count));
  }

  /** A negative count means all but so many. */
  private static long kept(Row row) {
    return row.integer(1) >= 0 ? row.integer(1) : codePoints(row) + row.integer(1);
  }

  private static void substring(Row row, VectorBuilder out) {
    long start = row.integer(1);
    long skipped = start < 0 ? codePoints(row) + start : start - 1;
    long count = row.count() > 2 ? Math.max(0, row.integer(2)) : Long.MAX_VALUE;
    slice(row, skipped, count + Math.min(0, skipped), out);
  }

  private static boolean holdsAt(Row row, int text, int part, int at) {
    int end = at + row.length(part);
    return at >= row.start(text)
        && end <= row.end(text)
        && Arrays.equals(row.data(text), at, end, row.data(part), row.start(part), row.end(part));
  }

  private static int position(Row row, int text, int part) {
    long first = row.count() > 2 ? row.integer(2) : 1;
    if (first < 1) {
      return 0;
    }
    int from = skip(row.data(text), row.start(text), row.end(text), first - 1);
    int at = find(row, text, part, from);
    return at < 0 ? 0 : codePoints(row.data(text), row.start(text), at) + 1;
  }

  /** The offset at which one argument next occurs in another, or -1. */
  private static int find(Row row, int text, int part, int from) {
    if (row.length(part) == 0) {
      return from;
    }
    byte[] data = row.data(text);
    byte first = row.data(part)[row.start(part)];
    for (int at = from, last = row.end(text) - row.length(part); at <= last; at++) {
      if (data[at] == first && holdsAt(row, text, part, at)) {
        return at;
      }
    }
    return -1;
  }

  private static void replace(Row row, VectorBuilder out) {
    out.append(row.length(1) == 0 ? row.text(0) : row.text(0).replace(row.text(1), row.text(2)));
  }

  private static String trimStart(Row row) {
    String text = row.text(0);
    int from = 0;
    while (from < text.length() && isTrimmed(row, text.codePointAt(from))) {
      from = text.offsetByCodePoints(from, 1);
    }
    return text.substring(from);
  }

  private static String trimEnd(Row row, String text) {
    int to = text.length();
    while (to > 0 && isTrimmed(row, text.codePointBefore(to))) {
      to = text.offsetByCodePoints(to, -1);
    }
    return text.substring(0, to);
  }

  private static boolean isTrimmed(Row row, int codePoint) {
    return row.count() == 1 ? codePoint == ' ' : row.text(1).indexOf(codePoint) >= 0;
  }

  private static void repeat(Row row, VectorBuilder out) {
    long times = row.length(0) == 0 ? 0 : Math.max(0, row.integer(1));
    checkLength("repeat", (double) times * row.length(0));
    out.append(row.text(0).repeat((int) times));
  }

  private static void pad(Row row, boolean left, VectorBuilder out) {
    long missing = Math.max(0, row.integer(1)) - codePoints(row);
    String filler = row.count() > 2 ? row.text(2) : " ";
    if (missing <= 0 || filler.isEmpty()) {
      slice(row, 0, row.integer(1), out);
      return;
    }
    checkLength(left ? "lpad" : "rpad", (double) missing);
    int each = filler.codePointCount(0, filler.length());
    String padding =
        filler.repeat((int) missing / each)
            + filler.substring(0, filler.offsetByCodePoints(0, (int) missing % each));
    out.append(left ? padding + row.text(0) : row.text(0) + padding);
  }

  private static RowFunction.Body sha2() {
    Map<Long, MessageDigest> digests = new HashMap<>();
    return (row, out) -> {
      MessageDigest digest = digests.computeIfAbsent(row.integer(1), StringFunctions::sha2Digest);
      digest.update(row.data(0), row.start(0), row.length(0));
      out.append(HexFormat.of().formatHex(digest.digest()));
    };
  }

  private static MessageDigest sha2Digest(long bits) {
    try {
      return MessageDigest.getInstance("SHA-" + (bits == 0 ? 256 : bits == 1 ? -1 : bits));
    } catch (NoSuchAlgorithmException e) {
      throw new SluiceException(
          SluiceException.Kind.USER_ERROR,
          "sha2 has no digest of " + bits + " bits. Give 224, 256, 384 or 512.",
          e);
    }
  }

  static void checkLength(String function, double bytes) {
    if (bytes > MAX_RESULT_BYTES) {
      throw new SluiceException(
          SluiceException.Kind.LIMIT_EXCEEDED,
          "The result of " + function + " would be longer than 64 MB. Ask for a shorter string.");
    }
  }

  /** Joins the arguments in a buffer that it keeps. */
  private static final class Concatenation implements RowFunction.Body {
    private byte[] joined = new byte[64];

    @Override
    public void append(Row row, VectorBuilder out) {
      int length = 0;
      for (int i = 0; i < row.count(); i++) {
        if (joined.length - length < row.length(i)) {
          joined = Arrays.copyOf(joined, Math.multiplyExact(2, length + row.length(i)));
        }
        System.arraycopy(row.data(i), row.start(i), joined, length, row.length(i));
        length += row.length(i);
      }
      out.appendBytes(joined, 0, length);
    }
  }
}
