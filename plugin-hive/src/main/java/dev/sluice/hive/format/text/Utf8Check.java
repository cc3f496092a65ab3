package dev.sluice.hive.format.text;

import com.google.protobuf.UnsafeByteOperations;

/** Tells whether the text of lines is UTF-8. A delimiter above 127 is no part of that text. */
final class Utf8Check {
  private final boolean[] isDelimiter = new boolean[256];
  private boolean hasHighDelimiter;

  Utf8Check(byte... delimiters) {
    for (byte delimiter : delimiters) {
      isDelimiter[delimiter & 0xFF] = true;
      hasHighDelimiter |= delimiter < 0;
    }
  }

  boolean passes(byte[] data, int from, int to) {
    int start = from;
    for (int at = from; hasHighDelimiter && at < to; at++) {
      if (isDelimiter[data[at] & 0xFF]) {
        if (!isUtf8(data, start, at)) {
          return false;
        }
        start = at + 1;
      }
    }
    return isUtf8(data, start, to);
  }

  private static boolean isUtf8(byte[] data, int from, int to) {
    return ByteSearch.isAscii(data, from, to)
        || UnsafeByteOperations.unsafeWrap(data, from, to - from).isValidUtf8();
  }
}
