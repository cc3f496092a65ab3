package dev.sluice.spi.predicate;

import java.io.Serializable;

/**
 * An immutable set of non-negative longs, supplied by the host. Safe for any thread.
 *
 * @since 14.0
 */
public interface IntegerSet extends Serializable {
  /** The number of members. */
  long size();

  boolean contains(long value);

  /** The least member that is at least {@code value}, or -1 if there is none. */
  long ceiling(long value);
}
