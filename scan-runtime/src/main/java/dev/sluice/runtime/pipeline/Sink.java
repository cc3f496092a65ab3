package dev.sluice.runtime.pipeline;

/** One operator in one lane. Calls may come from different threads, never at once. */
public interface Sink {
  /** Takes at least one row. The rows are valid during this call only. */
  void accept(Rows rows);

  /**
   * Ends the input: pushes what the sink holds downstream, then finishes the downstream sink. Not
   * called after a failure.
   */
  default void finish() {}

  /** Whether further rows would change nothing, so that the lane may finish early. */
  default boolean isSatisfied() {
    return false;
  }
}
