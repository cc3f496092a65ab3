package dev.sluice.spi.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.List;

/**
 * The ways of splitting text into the tokens that {@code MATCH} compares. SQL calls them parsers.
 *
 * @since 14.0
 */
public enum Tokenizer {
  /** Words of any script, lower-cased. Each CJK ideograph is a word of its own. */
  UNICODE,
  /** Runs of ASCII letters and digits, lower-cased. */
  ENGLISH,
  /** The whole value, as it is. */
  NONE;

  /** Receives tokens in order. */
  public interface Sink {
    /** Takes the UTF-8 token in {@code bytes[from..to)}, which is valid during this call only. */
    void token(byte[] bytes, int from, int to);
  }

  /**
   * The tokenizer of a name, in any case.
   *
   * @throws SluiceException if there is none
   */
  public static Tokenizer named(String name) {
    for (Tokenizer tokenizer : values()) {
      if (tokenizer.name().equalsIgnoreCase(name)) {
        return tokenizer;
      }
    }
    throw SluiceException.userError("Unknown parser '" + name + "'. Use unicode, english or none.");
  }

  /**
   * Rises whenever a tokenizer's output changes, which the JDK's Unicode version never causes. An
   * index records it, and is passed over on a mismatch.
   */
  public int version() {
    return 1;
  }

  /** Splits the UTF-8 text in {@code bytes[from..to)}. */
  public void tokenize(byte[] bytes, int from, int to, Sink sink) {
    if (this == NONE) {
      sink.token(bytes, from, to);
    } else {
      Words.split(bytes, from, to, this == UNICODE, sink);
    }
  }

  /** The tokens of a text, in order. */
  public List<String> tokens(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    List<String> tokens = new ArrayList<>();
    tokenize(
        utf8,
        0,
        utf8.length,
        (bytes, from, to) -> tokens.add(new String(bytes, from, to - from, UTF_8)));
    return tokens;
  }
}
