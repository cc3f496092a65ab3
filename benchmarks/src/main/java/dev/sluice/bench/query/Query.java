package dev.sluice.bench.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One of the many kinds of query on one table that {@code queries.txt} lists. */
public record Query(String name, String template) {
  private static final int LISTED_KEYS = 10_000;
  private static final Pattern CHOICE = Pattern.compile("\\{(\\d+)\\.\\.(\\d+)}|\\{keys}");

  public static List<Query> all() throws IOException {
    return Resources.readLines(Resources.getResource(Query.class, "queries.txt"), UTF_8).stream()
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split(" \\| ", 2))
        .map(parts -> new Query(parts[0], parts[1]))
        .toList();
  }

  /** The query with fresh literals. */
  public String sql(Random random) {
    return CHOICE
        .matcher(template)
        .replaceAll(
            choice ->
                choice.group(1) == null
                    ? keys(random).stream().map(Object::toString).collect(Collectors.joining(", "))
                    : Integer.toString(
                        random.nextInt(
                            Integer.parseInt(choice.group(1)),
                            Integer.parseInt(choice.group(2)) + 1)));
  }

  /** 10,000 user ids. */
  static List<Object> keys(Random random) {
    return random.longs(LISTED_KEYS, 0, 2_000_000).<Object>mapToObj(key -> key).toList();
  }
}
