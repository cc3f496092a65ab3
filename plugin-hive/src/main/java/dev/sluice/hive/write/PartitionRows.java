package dev.sluice.hive.write;

import dev.sluice.hive.partition.PartitionValues;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.type.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Groups the rows of a batch by their partition. */
final class PartitionRows {
  private PartitionRows() {}

  static Collection<Group> of(List<Column> keys, LoadedBatch keyColumns) {
    Map<List<@Nullable Object>, Group> groups = new LinkedHashMap<>();
    @Nullable Object[] key = new Object[keys.size()];
    List<@Nullable Object> probe = Arrays.asList(key);
    for (int row = 0; row < keyColumns.rowCount(); row++) {
      for (int i = 0; i < key.length; i++) {
        key[i] = keyColumns.column(i).get(row);
      }
      Group group = groups.get(probe);
      if (group == null) {
        group =
            new Group(
                IntStream.range(0, key.length)
                    .mapToObj(i -> PartitionValues.format(keys.get(i), key[i]))
                    .toList());
        groups.put(new ArrayList<>(probe), group);
      }
      group.add(row);
    }
    return groups.values();
  }

  /** The rows of one partition. */
  static final class Group {
    private final List<String> values;
    private int[] rows = new int[8];
    private int count;

    private Group(List<String> values) {
      this.values = values;
    }

    /** The stored texts of the partition's values. */
    List<String> values() {
      return values;
    }

    LoadedBatch select(LoadedBatch batch) {
      Selection selection = Selection.of(rows, count);
      return new LoadedBatch(
          count, batch.columns().stream().map(column -> column.select(selection)).toList());
    }

    private void add(int row) {
      if (count == rows.length) {
        rows = Arrays.copyOf(rows, 2 * count);
      }
      rows[count++] = row;
    }
  }
}
