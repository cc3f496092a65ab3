package dev.sluice.runtime.order;

import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Values;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells a scan how far the first key of a {@link TopN} can still reach, so that it may skip whole
 * blocks. A scan keeps every filter that it is given, so only a few are sent, each tighter than the
 * last. Safe for any thread.
 */
public final class Cutoff {
  private static final int MOST_FILTERS = 24;

  private final Column column;
  private final Consumer<Predicate> scan;
  private @Nullable Object tightest;
  private int sent;

  /** {@code column} is the scan's column that the first key comes from. */
  public Cutoff(Column column, Consumer<Predicate> scan) {
    this.column = column;
    this.scan = scan;
  }

  /** Hears that enough rows have been seen whose key is this value or comes before it. */
  synchronized void offer(SortKey key, Object value) {
    if (sent < MOST_FILTERS
        && (tightest == null
            || Values.compare(value, tightest) * (key.descending() ? -1L : 1) < 0)) {
      tightest = value;
      sent++;
      scan.accept(TopN.precedes(key, column, value, true));
    }
  }
}
