package dev.sluice.hive.metastore;

import dev.sluice.spi.table.TableName;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The calls that the connector makes. Nothing is cached here. Safe for any thread. */
public interface Metastore {
  /** A limit of {@link #partitionNames} that asks for all. */
  int ALL = -1;

  /** The most partitions to fetch or add in one call, so that no message grows too large. */
  int PARTITION_BATCH = 300;

  List<String> schemas() throws IOException;

  /** The directory of a schema's managed tables, or nothing if there is no such schema. */
  Optional<Location> schemaLocation(String schema) throws IOException;

  /** Creates a schema, or fails with {@code ALREADY_EXISTS}. */
  void createSchema(String schema) throws IOException;

  /** Drops an empty schema, and no file. */
  void dropSchema(String schema) throws IOException;

  /** The names of a schema's tables. A missing schema is a {@code NOT_FOUND} error. */
  List<String> tables(String schema) throws IOException;

  Optional<TableInfo> table(TableName name) throws IOException;

  /** Creates a table, or fails with {@code ALREADY_EXISTS}. */
  void createTable(TableInfo table) throws IOException;

  /** Drops a table with its partitions. */
  void dropTable(TableInfo table, boolean deleteFiles) throws IOException;

  /**
   * The names of a table's partitions. The result may include some that do not have the values.
   *
   * @param values for each partition column, the stored text wanted, or an empty text for any
   * @param limit the most names to return, below 32,768, or {@link #ALL}
   */
  List<String> partitionNames(TableInfo table, List<String> values, int limit) throws IOException;

  /** Those values that {@link #partitionNames} would narrow its search by; the others are empty. */
  List<String> usableValues(List<String> values);

  /** The names of all of a table's partitions. */
  default List<String> partitionNames(TableInfo table) throws IOException {
    return partitionNames(table, Collections.nCopies(table.partitionColumns().size(), ""), ALL);
  }

  /** Those of the named partitions that exist, in any order. */
  List<PartitionInfo> partitions(TableInfo table, List<String> names) throws IOException;

  /** Adds all of the partitions or none, and fails with {@code ALREADY_EXISTS} if one exists. */
  void addPartitions(TableInfo table, List<PartitionInfo> partitions) throws IOException;

  void dropPartition(TableInfo table, PartitionInfo partition, boolean deleteFiles)
      throws IOException;

  /**
   * Marks the statistics of a table and some partitions as inexact, before rows are added. Hive
   * answers {@code count(*)} from statistics that are marked exact.
   */
  void outdateStatistics(TableInfo table, List<String> partitionNames) throws IOException;

  /** The transactions that have committed so far. */
  ValidIds transactions(TableName table) throws IOException;

  /** The writes to a table that some committed transactions made. */
  ValidIds writes(TableName table, ValidIds transactions) throws IOException;
}
