package dev.sluice.runtime.aggregate;

import dev.sluice.spi.data.Vector;

/** The state of one aggregate for every group, in arrays indexed by the group's number. */
interface Accumulator {
  /** Makes room for groups numbered below {@code groupCount}. */
  void reserve(int groupCount);

  /** Adds each value to its group. No value is NULL, unless the function takes NULLs. */
  void add(int[] groups, Vector values);

  /** Adds all values to group 0. */
  default void addToFirst(Vector values) {
    add(new int[values.size()], values);
  }

  /** Takes in another lane's state, whose group {@code i} is {@code groups[i]} here. */
  void merge(Accumulator other, int[] groups, Runnable checkCancelled);

  /** Ends the input. */
  default void complete(Runnable checkCancelled) {}

  /** The results of some groups. Many threads may ask at once. */
  Vector results(int from, int count);
}
