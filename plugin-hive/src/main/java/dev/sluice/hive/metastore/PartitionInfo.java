package dev.sluice.hive.metastore;

import dev.sluice.storage.Location;
import java.util.List;

/**
 * A partition as the metastore holds it.
 *
 * @param values the stored text of each partition column, with Hive's marker for NULL
 */
public record PartitionInfo(List<String> values, Location location, StorageInfo storage) {
  public PartitionInfo {
    values = List.copyOf(values);
  }

  /** The one partition that an unpartitioned table amounts to. */
  public static PartitionInfo whole(TableInfo table) {
    return new PartitionInfo(List.of(), table.directory(), table.storage());
  }

  public String name(TableInfo table) {
    return PartitionNames.of(table.partitionColumns(), values);
  }
}
