package dev.sluice.hive.metastore;

import static dev.sluice.spi.SluiceException.Kind.ALREADY_EXISTS;
import static dev.sluice.spi.SluiceException.Kind.NOT_FOUND;
import static dev.sluice.spi.SluiceException.Kind.UNSUPPORTED;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.TableName;
import java.util.List;

/** The refusals that read the same from every metastore. */
public final class MetastoreErrors {
  private MetastoreErrors() {}

  public static SluiceException noSchema(String schema) {
    return new SluiceException(
        NOT_FOUND, "Schema " + schema + " does not exist. SHOW SCHEMAS lists those that do.");
  }

  public static SluiceException noTable(TableName table) {
    return new SluiceException(
        NOT_FOUND, "Table " + table + " does not exist. SHOW TABLES lists those that do.");
  }

  public static SluiceException noPartition(TableName table, String name) {
    return new SluiceException(
        NOT_FOUND,
        "Table " + table + " has no partition " + name + ". SHOW PARTITIONS lists those it has.");
  }

  public static SluiceException schemaExists(String schema) {
    return new SluiceException(
        ALREADY_EXISTS, "Schema " + schema + " already exists. Choose another name.");
  }

  public static SluiceException tableExists(TableName table) {
    return new SluiceException(
        ALREADY_EXISTS, "Table " + table + " already exists. Drop it or choose another name.");
  }

  public static SluiceException partitionExists(TableInfo table, List<PartitionInfo> added) {
    String which = added.size() == 1 ? "Partition " + added.get(0).name(table) : "A partition";
    return new SluiceException(
        ALREADY_EXISTS, which + " of " + table.name() + " already exists, so nothing was added.");
  }

  public static SluiceException schemaNotEmpty(String schema) {
    return SluiceException.userError(
        "Schema " + schema + " cannot be dropped: it is not empty. Drop its tables first.");
  }

  public static SluiceException noTransactions(TableName table, String cause) {
    return new SluiceException(
        UNSUPPORTED,
        "Table %s is transactional (ACID), but %s, so its committed rows are unknown. Read it through a Thrift metastore of Hive 3.1 or later."
            .formatted(table, cause));
  }
}
