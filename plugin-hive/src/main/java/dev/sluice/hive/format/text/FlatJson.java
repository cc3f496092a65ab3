package dev.sluice.hive.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Cuts the commonest kind of JSON line where it lies: one object of scalars, with no escapes. Most
 * lines have the keys of the line before, so the text that leads up to each value is only compared.
 */
final class FlatJson {
  private static final long QUOTE = ByteSearch.pattern('"');
  private static final long BACKSLASH = ByteSearch.pattern('\\');
  private static final List<byte[]> LITERALS =
      List.of("true".getBytes(UTF_8), "false".getBytes(UTF_8), "null".getBytes(UTF_8));

  private final FieldRanges fields;
  private final ToIntFunction<String> positions;
  private final List<Lead> leads = new ArrayList<>();

  /**
   * The bytes before a value, from the brace or comma on, and the position that their key names.
   */
  private record Lead(byte[] padded, int length, int position) {
    boolean isAt(byte[] data, int at, int end) {
      if (length > end - at) {
        return false;
      }
      long difference = 0;
      int done = 0;
      for (; length - done > Long.BYTES; done += Long.BYTES) {
        difference |= ByteSearch.word(padded, done) ^ ByteSearch.word(data, at + done);
      }
      long last = ByteSearch.word(padded, done) ^ ByteSearch.word(data, at + done);
      return (difference | (last << (Long.SIZE - 8 * (length - done)))) == 0;
    }
  }

  FlatJson(FieldRanges fields, ToIntFunction<String> positions) {
    this.fields = fields;
    this.positions = positions;
  }

  /** Records the values of a line, with their quotes. False if the line is of another kind. */
  boolean cut(byte[] data, int start, int end, int line) {
    int at = start;
    for (int index = 0; index == 0 || (at < end && data[at] == ','); index++) {
      if (!(index < leads.size() && leads.get(index).isAt(data, at, end))
          && !learn(index, data, at, end)) {
        return false;
      }
      Lead lead = leads.get(index);
      int value = at + lead.length();
      at = plainEnd(data, value, end);
      if (at < 0) {
        return false;
      } else if (lead.position() >= 0) {
        fields.set(line, lead.position(), value, at);
      }
    }
    return at < end && data[at] == '}' && Lines.isBlank(data, at + 1, end);
  }

  /** Where a scalar without escapes ends, or -1 if none starts here. */
  static int plainEnd(byte[] data, int start, int end) {
    if (start >= end) {
      return -1;
    } else if (data[start] == '"') {
      int close = ByteSearch.find(data, start + 1, end, QUOTE, BACKSLASH);
      return close < end && data[close] == '"' ? close + 1 : -1;
    } else if (data[start] > '9') {
      for (byte[] literal : LITERALS) {
        if (follows(literal, data, start, end)) {
          return start + literal.length;
        }
      }
      return -1;
    }
    int first = data[start] == '-' ? start + 1 : start;
    int at = digitsEnd(data, first, end);
    if (at > first + 1 && data[first] == '0') {
      return -1;
    } else if (at >= 0 && at < end && data[at] == '.') {
      at = digitsEnd(data, at + 1, end);
    }
    if (at >= 0 && at < end && (data[at] | ' ') == 'e') {
      at = digitsEnd(data, data[at + 1] == '-' || data[at + 1] == '+' ? at + 2 : at + 1, end);
    }
    return at;
  }

  /** Where one or more digits end, or -1. */
  private static int digitsEnd(byte[] data, int start, int end) {
    int at = start;
    while (at < end && data[at] >= '0' && data[at] <= '9') {
      at++;
    }
    return at == start ? -1 : at;
  }

  private static boolean follows(byte[] expected, byte[] data, int at, int end) {
    return expected.length <= end - at
        && Arrays.equals(expected, 0, expected.length, data, at, at + expected.length);
  }

  /** Reads the lead of a line's value at an index, in place of the one that was known. */
  private boolean learn(int index, byte[] data, int start, int end) {
    int open = skipSpaces(data, start + 1, end);
    int close =
        data[start] == (index == 0 ? '{' : ',') && data[open] == '"'
            ? plainEnd(data, open, end)
            : -1;
    int colon = close < 0 ? end : skipSpaces(data, close, end);
    if (colon == end || data[colon] != ':') {
      return false;
    }
    int value = skipSpaces(data, colon + 1, end);
    Lead lead =
        new Lead(
            Arrays.copyOfRange(data, start, value + Long.BYTES),
            value - start,
            positions.applyAsInt(new String(data, open + 1, close - open - 2, UTF_8)));
    if (index < leads.size()) {
      leads.set(index, lead);
    } else {
      leads.add(lead);
    }
    return true;
  }

  private static int skipSpaces(byte[] data, int start, int end) {
    int at = start;
    while (at < end && data[at] == ' ') {
      at++;
    }
    return at;
  }
}
