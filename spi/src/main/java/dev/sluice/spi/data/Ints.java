package dev.sluice.spi.data;

/** What vectors do with their arrays of offsets and ids. */
final class Ints {
  private Ints() {}

  static int[] gather(int[] values, int[] rows, int count) {
    int[] gathered = new int[count];
    for (int i = 0; i < count; i++) {
      gathered[i] = values[rows[i]];
    }
    return gathered;
  }
}
