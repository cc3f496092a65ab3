package dev.sluice.sql.parser;

import dev.sluice.spi.SluiceException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;

/**
 * A query put together from a statement's expressions, whose errors point back at that statement.
 */
public final class ComposedQuery {
  private final StringBuilder text = new StringBuilder();
  private final NavigableMap<Integer, Excerpt> excerpts = new TreeMap<>();

  public ComposedQuery append(String sql) {
    text.append(sql);
    return this;
  }

  /** Appends an expression in parentheses, so that it cannot add clauses of its own. */
  public ComposedQuery append(Excerpt expression) {
    excerpts.put(text.length(), expression);
    return append("(" + expression + ")");
  }

  public String text() {
    return text.toString();
  }

  /** The same failure, at the nearest place in the statement. */
  public SluiceException relocate(SluiceException failure) {
    Matcher place = Places.MENTION.matcher(String.valueOf(failure.getMessage()));
    if (!place.find()) {
      return failure;
    }
    int offset =
        Places.offset(text(), Integer.parseInt(place.group(1)), Integer.parseInt(place.group(2)));
    Map.Entry<Integer, Excerpt> found = excerpts.floorEntry(offset);
    if (found == null) {
      return failure;
    }
    Excerpt excerpt = found.getValue();
    int within = Math.max(0, offset - found.getKey() - "(".length());
    String own = Places.at(excerpt.statement(), Math.min(excerpt.start() + within, excerpt.end()));
    return new SluiceException(
        failure.kind(), place.replaceFirst(Matcher.quoteReplacement(own)), failure);
  }
}
