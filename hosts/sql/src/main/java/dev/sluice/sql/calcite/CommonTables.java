package dev.sluice.sql.calcite;

import dev.sluice.spi.SluiceException;
import dev.sluice.sql.parser.Limits;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The {@code WITH} queries that are in scope. Each mention is planned anew, so a short text could
 * stand for a deep or huge plan. This measures that first.
 */
final class CommonTables {
  private static final int MAX_MENTIONS = 10_000;

  /**
   * A query, with the mentions of others inside it once all are written out, and how deep they go.
   */
  private record Entry(String name, int mentions, int depth) {}

  private final Deque<Entry> visible = new ArrayDeque<>();
  private int mentions;
  private int depth;

  /** Binds a query by {@code bind}, and then makes it visible. */
  void define(String name, Runnable bind) {
    Entry outer = new Entry(name, mentions, depth);
    mentions = 0;
    depth = 0;
    bind.run();
    visible.push(new Entry(name, mentions, depth));
    mentions = outer.mentions();
    depth = outer.depth();
  }

  void dropLast() {
    visible.pop();
  }

  /** Counts a mention of a name if it is a query's, and says whether it is. */
  boolean mention(String name) {
    Entry found =
        visible.stream().filter(entry -> entry.name().equals(name)).findFirst().orElse(null);
    if (found == null) {
      return false;
    }
    mentions += 1 + found.mentions();
    depth = Math.max(depth, 1 + found.depth());
    if (mentions > MAX_MENTIONS || depth > Limits.MAX_NESTING) {
      throw new SluiceException(
          SluiceException.Kind.LIMIT_EXCEEDED,
          "The WITH query "
              + name
              + " is too large once each mention is written out: the limits are "
              + MAX_MENTIONS
              + " mentions and "
              + Limits.MAX_NESTING
              + " levels. Store a part with CREATE TABLE AS.");
    }
    return true;
  }
}
