package dev.sluice.hive.split;

import dev.sluice.hive.partition.PartitionValues;
import dev.sluice.hive.table.FileLayout;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the splits of one partition share. */
public final class SplitPartition {
  private final FileLayout layout;
  private final List<Column> keys;
  private final List<String> values;
  private final Map<String, Vector> constants = new HashMap<>();

  /** Takes the stored text of each partition column. */
  SplitPartition(FileLayout layout, List<Column> keys, List<String> values) {
    this.layout = layout;
    this.keys = keys;
    this.values = values;
    for (int i = 0; i < keys.size(); i++) {
      Type type = keys.get(i).type();
      if (type.kind() != Type.Kind.UNSUPPORTED) {
        Object value = PartitionValues.parse(type, values.get(i));
        constants.put(keys.get(i).name(), ConstantVector.of(type, value, 1).value());
      }
    }
  }

  public FileLayout layout() {
    return layout;
  }

  /** Each partition column's value, as a vector of one row. */
  public Map<String, Vector> constants() {
    return constants;
  }

  List<Column> keys() {
    return keys;
  }

  List<String> values() {
    return values;
  }
}
