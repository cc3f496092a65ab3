package dev.sluice.runtime.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.runtime.RandomColumns;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LikePatternTest {
  private final Random random = new Random(6);
  private final RandomColumns data = new RandomColumns(random);

  @Test
  void agreesWithRegularExpressions() {
    Map<String, String> parts =
        new TreeMap<>(
            Map.of(
                "%",
                ".*", "%%", ".*", "_", ".", "a", "a", "b", "b", "ab", "ab", "中", "中", "!%", "%",
                "!_", "_"));
    int matches = 0;
    for (int round = 0; round < 4000; round++) {
      List<String> picked =
          Stream.generate(() -> data.oneOf(List.copyOf(parts.keySet())))
              .limit(random.nextInt(6))
              .toList();
      LikePattern like = new LikePattern(String.join("", picked), "!");
      Pattern regex =
          Pattern.compile(
              picked.stream().map(parts::get).collect(Collectors.joining()), Pattern.DOTALL);
      for (int i = 0; i < 20; i++) {
        String text = (String) data.value(Type.STRING, 8);
        String after = data.oneOf(List.of("", "abababababab"));
        byte[] bytes = ("ab" + text + after).getBytes(UTF_8);
        boolean expected = regex.matcher(text).matches();
        assertThat(like.holds(bytes, 2, bytes.length - after.length()))
            .as("%s on %s", picked, text)
            .isEqualTo(expected);
        matches += expected ? 1 : 0;
      }
    }
    assertThat(matches).isGreaterThan(5000);
  }

  @Test
  void manyWildcardsDoNotBacktrack() {
    byte[] text = "a".repeat(10_000).getBytes(UTF_8);
    assertThat(new LikePattern("%a".repeat(1000) + "%b%", null).holds(text, 0, text.length))
        .isFalse();
  }

  @Test
  void badEscapesAreExplained() {
    assertThatThrownBy(() -> new LikePattern("a!", "!"))
        .hasMessageContaining("ends with its escape");
    assertThatThrownBy(() -> new LikePattern("a", "!!"))
        .hasMessageContaining("exactly one character");
  }
}
