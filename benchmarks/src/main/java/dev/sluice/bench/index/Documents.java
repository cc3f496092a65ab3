package dev.sluice.bench.index;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A million texts of 20 words, drawn from 50,000 by Zipf's law. */
final class Documents {
  static final int COUNT = 1_000_000;

  private static final int WORDS_PER_TEXT = 20;
  private static final int VOCABULARY = 50_000;

  private final double[] cumulative = new double[VOCABULARY];

  Documents() {
    Arrays.setAll(cumulative, index -> 1.0 / (index + 1));
    Arrays.parallelPrefix(cumulative, Double::sum);
  }

  /** The word of a rank, where 1 is the most frequent. */
  static String word(int rank) {
    return "w" + Integer.toString(rank, Character.MAX_RADIX);
  }

  /** A word, as likely as it is in the texts. */
  String draw(Random random) {
    int found = Arrays.binarySearch(cumulative, random.nextDouble() * cumulative[VOCABULARY - 1]);
    return word(found < 0 ? -found : found + 1);
  }

  /** The same texts at each call. */
  List<String> texts() {
    Random random = new Random(1);
    return Stream.generate(
            () ->
                Stream.generate(() -> draw(random))
                    .limit(WORDS_PER_TEXT)
                    .collect(Collectors.joining(" ")))
        .limit(COUNT)
        .toList();
  }
}
