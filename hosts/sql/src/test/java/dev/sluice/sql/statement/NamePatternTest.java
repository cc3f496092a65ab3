package dev.sluice.sql.statement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class NamePatternTest {
  @Test
  void agreesWithARegularExpression() {
    Random random = new Random(3);
    Map<String, String> pieces =
        new TreeMap<>(Map.of("a", "a", "B", "b", "%", ".*", "_", ".", "\\_", "_"));
    List<String> keys = List.copyOf(pieces.keySet());
    for (int round = 0; round < 20_000; round++) {
      List<String> parts =
          random.ints(random.nextInt(5), 0, keys.size()).mapToObj(keys::get).toList();
      String name =
          random
              .ints(random.nextInt(6), 0, 3)
              .mapToObj(i -> "ab_".substring(i, i + 1))
              .collect(Collectors.joining());
      assertThat(new NamePattern(String.join("", parts)).matches(name))
          .as("%s LIKE %s", name, parts)
          .isEqualTo(name.matches(parts.stream().map(pieces::get).collect(Collectors.joining())));
    }
  }

  @Test
  void literalMatchesOnlyItself() {
    NamePattern pattern = new NamePattern(NamePattern.literal("a_%\\"));
    assertThat(pattern.matches("a_%\\")).isTrue();
    assertThat(pattern.matches("ab%\\")).isFalse();
  }
}
