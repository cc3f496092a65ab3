package dev.sluice.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A page of the docs. */
record Page(String text) {
  static final Path DOCS = Path.of(System.getProperty("sluice.root"), "docs");
  private static final Pattern ROW =
      Pattern.compile("^\\| (`[^|]*)\\|([^|]*)\\|", Pattern.MULTILINE);
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");

  static Page of(String name) throws IOException {
    return new Page(Files.readString(DOCS.resolve(name)));
  }

  /** The part under a heading of the second level. */
  Page section(String title) {
    assertThat(text).contains("## " + title + "\n");
    return new Page(text.substring(text.indexOf("## " + title + "\n")).split("\n## ", 2)[0]);
  }

  /** Each name in the first column of a table, with its row's second cell. */
  Map<String, String> rows() {
    Map<String, String> rows = new TreeMap<>();
    ROW.matcher(text)
        .results()
        .forEach(
            row ->
                CODE.matcher(row.group(1))
                    .results()
                    .forEach(
                        name -> rows.put(name.group(1), row.group(2).replace("`", "").strip())));
    return rows;
  }

  /** The blocks of code in one language, joined. */
  String code(String language) {
    return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
        .matcher(text)
        .results()
        .map(block -> block.group(1))
        .collect(Collectors.joining());
  }
}
