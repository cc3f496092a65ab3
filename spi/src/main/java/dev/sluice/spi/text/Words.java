package dev.sluice.spi.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Splits text into lower-case words. */
final class Words {
  private Words() {}

  static void split(byte[] bytes, int from, int to, boolean unicode, Tokenizer.Sink sink) {
    int at = from;
    while (at < to) {
      // No word crosses an ASCII separator, so each run between two stands alone.
      int start = at;
      boolean plain = true;
      for (; at < to; at++) {
        byte b = bytes[at];
        if ((b >= 'A' && b <= 'Z') || (b < 0 && unicode)) {
          plain = false;
        } else if ((b < 'a' || b > 'z') && (b < '0' || b > '9')) {
          break;
        }
      }
      if (!plain) {
        splitRun(new String(bytes, start, at - start, UTF_8), sink);
      } else if (at > start) {
        sink.token(bytes, start, at);
      }
      at++;
    }
  }

  private static void splitRun(String run, Tokenizer.Sink sink) {
    StringBuilder word = new StringBuilder();
    for (int i = 0; i < run.length(); i = run.offsetByCodePoints(i, 1)) {
      int codePoint = run.codePointAt(i);
      if (UnicodeTable.isIdeograph(codePoint)) {
        emit(word, sink);
        emit(word.appendCodePoint(codePoint), sink);
      } else if (UnicodeTable.isWordPart(codePoint)) {
        word.appendCodePoint(UnicodeTable.toLowerCase(codePoint));
      } else {
        emit(word, sink);
      }
    }
    emit(word, sink);
  }

  private static void emit(StringBuilder word, Tokenizer.Sink sink) {
    if (!word.isEmpty()) {
      byte[] token = word.toString().getBytes(UTF_8);
      sink.token(token, 0, token.length);
      word.setLength(0);
    }
  }
}
