package dev.sluice.runtime.aggregate;

/**
 * The aggregate functions. Unless one says otherwise, it skips NULLs and gives NULL for no values.
 */
public enum AggregateFunction {
  /** Gives 0 for no values. */
  COUNT,
  /** Fails if the total, not some partial sum, is out of its type's range. */
  SUM,
  /** Like {@link #SUM}, but gives 0 for no values. */
  SUM_OR_ZERO,
  /** Gives a floating-point number, or a decimal rounded half away from zero. */
  AVG,
  MIN,
  MAX,
  ANY_VALUE,
  /** The value of the only row, NULL or not. A second row is an error. */
  SINGLE_VALUE,
  /** Of doubles, like {@link #VAR_SAMP}. */
  VAR_POP,
  /** NULL for fewer than two values. */
  VAR_SAMP,
  /** Of bitmaps, or of integers that are to be its members. */
  BITMAP_UNION
}
