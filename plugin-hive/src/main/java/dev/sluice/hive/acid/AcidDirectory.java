package dev.sluice.hive.acid;

import dev.sluice.storage.Location;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A base or delta directory, by its name, such as {@code delta_5_9_0001_v0000123}.
 *
 * @param first the first write id that it may hold
 * @param statement which statement of its transaction wrote it, or {@link #NONE}
 * @param visibility the transaction that compacted it, or {@link #NONE}
 */
record AcidDirectory(
    Location location, Kind kind, long first, long last, int statement, long visibility) {
  static final int NONE = -1;

  private static final Pattern BASE = Pattern.compile("base_(-?\\d{1,19})(?:_v(\\d{1,18}))?");
  private static final Pattern DELTA =
      Pattern.compile("(delete_)?delta_(\\d{1,18})_(\\d{1,18})(?:_(\\d{1,9}))?(?:_v(\\d{1,18}))?");

  enum Kind {
    BASE,
    DELTA,
    DELETE_DELTA
  }

  static Optional<AcidDirectory> parse(Location location) {
    Matcher base = BASE.matcher(location.name());
    if (base.matches()) {
      // A base with a negative id holds rows from before the table was transactional.
      long last = new BigInteger(base.group(1)).max(BigInteger.ZERO).longValue();
      return Optional.of(new AcidDirectory(location, Kind.BASE, 0, last, NONE, number(base, 2)));
    }
    Matcher delta = DELTA.matcher(location.name());
    return delta.matches()
        ? Optional.of(
            new AcidDirectory(
                location,
                delta.group(1) == null ? Kind.DELTA : Kind.DELETE_DELTA,
                number(delta, 2),
                number(delta, 3),
                (int) number(delta, 4),
                number(delta, 5)))
        : Optional.empty();
  }

  /** Whether this delta replaces another, as what a minor compaction wrote replaces its input. */
  boolean replaces(AcidDirectory other) {
    if (first != other.first || last != other.last) {
      return first <= other.first && last >= other.last;
    }
    return (statement == NONE && other.statement != NONE)
        || (statement == other.statement && visibility > other.visibility);
  }

  private static long number(Matcher name, int group) {
    return name.group(group) == null ? NONE : Long.parseLong(name.group(group));
  }
}
