package dev.sluice.spark;

import dev.sluice.spark.read.SparkScanBuilder;
import dev.sluice.spark.statement.CatalogSpec;
import dev.sluice.spark.statement.Snapshot;
import dev.sluice.spark.statement.Statement;
import dev.sluice.spark.value.SparkTypes;
import dev.sluice.spark.write.SparkWrite;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableDefinition;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** A table's definition. It pins no version: each query that reads it takes its own snapshot. */
class SparkTable implements SupportsRead, SupportsWrite {
  final CatalogSpec catalog;
  final TableDefinition definition;
  private final Snapshot.Registry snapshots;

  SparkTable(CatalogSpec catalog, Snapshot.Registry snapshots, TableDefinition definition) {
    this.catalog = catalog;
    this.snapshots = snapshots;
    this.definition = definition;
  }

  @Override
  public String name() {
    return catalog.name() + "." + definition.name();
  }

  @Override
  public Column[] columns() {
    return definition.columns().stream()
        .map(
            column ->
                Column.create(column.name(), SparkTypes.toSpark(column.type()), column.nullable()))
        .toArray(Column[]::new);
  }

  @Override
  public Transform[] partitioning() {
    return Definitions.partitioning(definition);
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ, TableCapability.BATCH_WRITE);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    Snapshot snapshot = snapshots.current();
    return new SparkScanBuilder(snapshot, unchanged(snapshot.statement()).definition());
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    return new SparkWrite(
        catalog,
        definition.columns(),
        statement -> statement.call(scope -> unchanged(statement).beginInsert()));
  }

  private Table unchanged(Statement statement) {
    Table table = statement.table(definition.name());
    if (!table.definition().columns().equals(definition.columns())) {
      throw SluiceException.userError(
          "The columns of "
              + name()
              + " have changed since Spark read its definition. Make the DataFrame or view again.");
    }
    return table;
  }

  /**
   * The table of a CREATE TABLE AS SELECT, which appears when its write commits, and never
   * otherwise.
   */
  static final class Staged extends SparkTable implements StagedTable {
    Staged(CatalogSpec catalog, Snapshot.Registry snapshots, TableDefinition definition) {
      super(catalog, snapshots, definition);
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
      return new SparkWrite(
          catalog,
          definition.columns(),
          statement -> statement.call(scope -> scope.beginCreate(definition)));
    }

    @Override
    public void commitStagedChanges() {}

    @Override
    public void abortStagedChanges() {}
  }
}
