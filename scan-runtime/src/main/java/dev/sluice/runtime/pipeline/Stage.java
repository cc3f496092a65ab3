package dev.sluice.runtime.pipeline;

import dev.sluice.spi.context.MemoryAccount;

/** An operator of a plan. A scan opens it once for each lane, from any thread. */
public interface Stage {
  /**
   * Makes the operator for one lane.
   *
   * @param memory this sink's own account, which is given back when the lane ends
   */
  Sink open(Sink downstream, MemoryAccount memory);

  /** What to call the operator when it holds too much memory. */
  default String name() {
    return "an operator";
  }
}
