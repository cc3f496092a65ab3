package dev.sluice.runtime.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.text.Tokenizer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** {@code MATCH} on one value after another, with no index. */
final class TokenMatcher implements ValueCheck.OfBytes, Tokenizer.Sink {
  private final Match match;
  private final byte[][] words;

  /** The query's tokens in order, as places in {@link #words}. */
  private final int[] phrase;

  /** The Knuth-Morris-Pratt table: how much of the phrase still stands after a mismatch. */
  private final int[] fallback;

  /** Has a bit for the length and last byte of each word, to dismiss most tokens at once. */
  private long signatures;

  private final BitSet seen = new BitSet();
  private int progress;
  private boolean matched;

  TokenMatcher(Match match) {
    this.match = match;
    List<byte[]> tokens =
        match.tokenizer().tokens(match.query()).stream()
            .map(token -> token.getBytes(UTF_8))
            .toList();
    NavigableSet<byte[]> distinct = new TreeSet<>(Arrays::compareUnsigned);
    distinct.addAll(tokens);
    words = distinct.toArray(byte[][]::new);
    distinct.forEach(word -> signatures |= signature(word, 0, word.length));
    phrase = tokens.stream().mapToInt(token -> find(token, 0, token.length)).toArray();
    fallback = new int[phrase.length + 1];
    for (int i = 1; i < phrase.length; i++) {
      fallback[i + 1] = advance(fallback[i], phrase[i]);
    }
  }

  @Override
  public boolean holds(byte[] bytes, int from, int to) {
    matched = false;
    progress = 0;
    seen.clear();
    if (words.length > 0) {
      match.tokenizer().tokenize(bytes, from, to, this);
    }
    return matched;
  }

  @Override
  public void token(byte[] bytes, int from, int to) {
    if (matched) {
      return;
    }
    int word = (signatures & signature(bytes, from, to)) == 0 ? -1 : find(bytes, from, to);
    if (match.mode() == Match.Mode.PHRASE) {
      progress = advance(progress, word);
      matched = progress == phrase.length;
    } else if (word >= 0) {
      seen.set(word);
      matched = match.mode() == Match.Mode.ANY || seen.cardinality() == words.length;
    }
  }

  private int advance(int length, int word) {
    int kept = length;
    while (kept > 0 && phrase[kept] != word) {
      kept = fallback[kept];
    }
    return phrase[kept] == word ? kept + 1 : 0;
  }

  private int find(byte[] bytes, int from, int to) {
    int low = 0;
    int high = words.length - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order = Arrays.compareUnsigned(words[middle], 0, words[middle].length, bytes, from, to);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -1;
  }

  private static long signature(byte[] bytes, int from, int to) {
    return 1L << (from == to ? 0 : 11 * (to - from) + bytes[to - 1]);
  }
}
