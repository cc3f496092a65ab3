package dev.sluice.hive.format.parquet.decode;

/**
 * Some of the next {@code span} values of a page: those at {@code rows[i] - base}, for each {@code
 * i} in {@code from..to}, end excluded.
 */
public record Picks(int[] rows, int from, int to, int base, int span) {
  int count() {
    return to - from;
  }
}
