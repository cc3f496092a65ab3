package dev.sluice.spi.table;

import java.util.Map;
import java.util.Optional;

/**
 * A change to a table's definition. Later versions may add kinds.
 *
 * @since 14.0
 */
public interface TableChange {
  /** Adds an index, and builds it over the rows that exist. */
  record AddIndex(Index index) implements TableChange {}

  /** Drops an index. */
  record DropIndex(String name) implements TableChange {}

  /** Adds a range partition. */
  record AddRangePartition(Partitioning.Range range) implements TableChange {}

  /**
   * Adds the partition of some values.
   *
   * @param values the text of each partition column's value, by the column's name
   */
  record AddValuePartition(Map<String, String> values, Optional<String> location)
      implements TableChange {
    public AddValuePartition {
      values = Map.copyOf(values);
    }
  }

  /** Drops a partition and its rows, by the name that {@link Table#partitions()} gives it. */
  record DropPartition(String name) implements TableChange {}
}
