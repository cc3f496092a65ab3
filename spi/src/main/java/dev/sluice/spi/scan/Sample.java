package dev.sluice.spi.scan;

import java.io.Serializable;

/**
 * A part of a table, as in {@code TABLESAMPLE}. The same seed over the same data gives the same
 * rows.
 *
 * @param amount a percentage from 0 to 100, or a number of rows
 * @since 14.0
 */
public record Sample(Unit unit, double amount, long seed) implements Serializable {
  /** What the amount counts. */
  public enum Unit {
    PERCENT,
    ROWS
  }
}
