package dev.sluice.sql.operator;

import dev.sluice.runtime.hash.KeyTable;
import dev.sluice.runtime.memory.Allocator;
import dev.sluice.runtime.order.RowBuffer;
import dev.sluice.runtime.pipeline.GatheredBatch;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The build side of a join: its rows, and where those with each key are. Read by all lanes. */
final class JoinTable {
  final int rowCount;
  final KeyTable keys;

  /** The rows, ordered by key number. Those that a NULL keeps from matching come last. */
  final int[] rowsByKey;

  /** Where each key's rows start in {@link #rowsByKey}, and then where the last key's end. */
  final int[] firstOfKey;

  /** The most rows that share a key. */
  final int widest;

  private final LoadedBatch rows;

  /** The same and one more row, all NULL, which the other side's unmatched rows pair with. */
  private final LoadedBatch padded;

  JoinTable(RowBuffer buffer, Join join, Allocator allocator, Runnable checkCancelled) {
    rows = buffer.rows();
    rowCount = rows.rowCount();
    if (join.givesPairs() && join.keepsUnmatched(join.held().other())) {
      buffer.addNulls();
    }
    padded = buffer.rows();
    keys =
        KeyTable.of(
            join.keys().stream().map(key -> rows.column(key.on(join.held())).type()).toList(),
            allocator);
    int[] numbers = number(join, allocator, checkCancelled);
    firstOfKey = allocator.ints(keys.size() + 1L);
    rowsByKey = allocator.ints(rowCount);
    widest = arrange(numbers);
    allocator.charge(-4L * numbers.length);
  }

  int columnCount() {
    return rows.columns().size();
  }

  /** The number of rows whose key is in the table. */
  int keyedRows() {
    return firstOfKey[keys.size()];
  }

  /** A column of some rows, where {@link #rowCount} stands for a row of NULLs. */
  Vector column(int index, int[] places, int count) {
    Vector values = padded.column(index);
    // As a dictionary, a string is filtered or grouped once however many rows it joins.
    return values instanceof BytesVector
        ? new DictionaryVector(values, count, places)
        : values.gather(places, count);
  }

  /** Some rows alone. */
  Rows rows(int[] places, int count) {
    return new GatheredBatch(Rows.of(rows), places, count).rows();
  }

  private int[] number(Join join, Allocator allocator, Runnable checkCancelled) {
    int[] numbers = allocator.ints(rowCount);
    Arrays.fill(numbers, KeyTable.ABSENT);
    KeyTable.Lookup adder = keys.adder();
    int[] places = new int[Math.min(rowCount, Pipeline.BATCH_ROWS)];
    for (int from = 0; from < rowCount; from += places.length) {
      checkCancelled.run();
      int count = Math.min(places.length, rowCount - from);
      for (int i = 0; i < count; i++) {
        places[i] = from + i;
      }
      for (Join.Key key : join.keys()) {
        Vector values = rows.column(key.on(join.held()));
        count = key.nullSafe() ? count : dropNulls(values, places, count);
      }
      List<Vector> values = new ArrayList<>();
      for (Join.Key key : join.keys()) {
        values.add(rows.column(key.on(join.held())).gather(places, count));
      }
      int[] found = adder.numbers(values, count);
      for (int i = 0; i < count; i++) {
        numbers[places[i]] = found[i];
      }
    }
    return numbers;
  }

  private static int dropNulls(Vector values, int[] places, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      places[kept] = places[i];
      kept += values.isNull(places[i]) ? 0 : 1;
    }
    return kept;
  }

  /** A counting sort of the rows by key. Returns the largest count. */
  private int arrange(int[] numbers) {
    for (int number : numbers) {
      if (number >= 0) {
        firstOfKey[number]++;
      }
    }
    int most = 0;
    for (int key = 0, end = 0; key < firstOfKey.length; key++) {
      most = Math.max(most, firstOfKey[key]);
      end += firstOfKey[key];
      firstOfKey[key] = end;
    }
    for (int row = rowCount - 1, unkeyed = rowCount; row >= 0; row--) {
      rowsByKey[numbers[row] < 0 ? --unkeyed : --firstOfKey[numbers[row]]] = row;
    }
    return most;
  }
}
