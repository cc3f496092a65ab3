package dev.sluice.runtime.hash;

import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.Vector;
import java.util.Arrays;
import java.util.List;

/** Looks up a key of one column once for each dictionary entry in use, instead of once a row. */
final class DictionaryLookup implements KeyTable.Lookup {
  private static final int UNKNOWN = -2;

  private final KeyTable.Lookup rowByRow;
  private final DictionaryCache<int[]> known = new DictionaryCache<>(DictionaryLookup::unknown);
  private int[] numbers = {};

  DictionaryLookup(KeyTable.Lookup rowByRow) {
    this.rowByRow = rowByRow;
  }

  @Override
  public int[] numbers(List<Vector> keys, int count) {
    Vector key = keys.get(0);
    if (key instanceof ConstantVector constant && count > 0) {
      Arrays.fill(room(count), 0, count, rowByRow.numbers(List.of(constant.value()), 1)[0]);
      return numbers;
    } else if (key instanceof DictionaryVector encoded) {
      int[] byEntry = known.get(encoded);
      if (byEntry != null) {
        if (!translate(encoded.ids(), count, byEntry, room(count))) {
          learn(encoded, byEntry);
          translate(encoded.ids(), count, byEntry, numbers);
        }
        return numbers;
      }
    }
    return rowByRow.numbers(keys, count);
  }

  /** Returns whether every entry was known. */
  private static boolean translate(int[] ids, int count, int[] byEntry, int[] numbers) {
    int unknown = 0;
    for (int i = 0; i < count; i++) {
      int number = byEntry[ids[i]];
      numbers[i] = number;
      unknown |= number + 1;
    }
    return unknown >= 0;
  }

  private void learn(DictionaryVector encoded, int[] byEntry) {
    int[] ids = encoded.ids();
    int[] entries = numbers;
    int count = 0;
    for (int i = 0; i < encoded.size(); i++) {
      if (byEntry[ids[i]] == UNKNOWN) {
        byEntry[ids[i]] = KeyTable.ABSENT;
        entries[count++] = ids[i];
      }
    }
    int[] found = rowByRow.numbers(List.of(encoded.dictionary().gather(entries, count)), count);
    for (int i = 0; i < count; i++) {
      byEntry[entries[i]] = found[i];
    }
  }

  private int[] room(int count) {
    numbers = numbers.length < count ? new int[count] : numbers;
    return numbers;
  }

  private static int[] unknown(Vector dictionary) {
    int[] byEntry = new int[dictionary.size()];
    Arrays.fill(byEntry, UNKNOWN);
    return byEntry;
  }
}
