package dev.sluice.hive.metastore.thrift;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.sluice.hive.metastore.HiveTypes;
import dev.sluice.hive.metastore.PartitionInfo;
import dev.sluice.hive.metastore.StorageInfo;
import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.hive.metastore.ValidIds;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.storage.Location;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** Converts to and from Thrift's objects, in which any field may be missing. */
final class ThriftObjects {
  private ThriftObjects() {}

  static TableInfo read(Table table) {
    StorageDescriptor storage = requireNonNullElseGet(table.getSd(), StorageDescriptor::new);
    return new TableInfo(
        new TableName(table.getDbName(), table.getTableName()),
        requireNonNullElse(table.getTableType(), TableInfo.EXTERNAL),
        requireNonNullElse(storage.getLocation(), ""),
        read(storage),
        columns(table.getPartitionKeys()),
        properties(table.getParameters()));
  }

  /** Converts a batch. Neighbours nearly always have one format, which is converted once. */
  static List<PartitionInfo> read(TableInfo table, List<Partition> partitions) {
    List<PartitionInfo> read = new ArrayList<>();
    StorageDescriptor previous = null;
    StorageInfo storage = table.storage();
    for (Partition partition : partitions) {
      StorageDescriptor descriptor = partition.getSd();
      if (descriptor == null || descriptor.getLocation() == null) {
        throw SluiceException.userError(
            "Partition %s of %s has no location in the metastore. Give it one, or drop it."
                .formatted(partition.getValues(), table.name()));
      }
      Location location = Location.parse(descriptor.getLocation());
      descriptor.unsetLocation();
      if (!descriptor.equals(previous)) {
        storage = read(descriptor);
        previous = descriptor;
      }
      read.add(new PartitionInfo(partition.getValues(), location, storage));
    }
    return read;
  }

  static Table write(TableInfo table, String owner) {
    Table written = new Table();
    written.setDbName(table.name().schema());
    written.setTableName(table.name().table());
    written.setOwner(owner);
    written.setTableType(table.kind());
    written.setSd(write(table.storage(), table.location()));
    written.setPartitionKeys(fields(table.partitionColumns()));
    written.setParameters(new HashMap<>(table.properties()));
    if (table.kind().equals(TableInfo.EXTERNAL)) {
      // Without this the server makes the table a managed one.
      written.putToParameters("EXTERNAL", "TRUE");
    }
    return written;
  }

  /** A partition stored as its table's own descriptor says, with all that Sluice does not model. */
  static Partition write(Table table, PartitionInfo partition) {
    Partition written = new Partition();
    written.setDbName(table.getDbName());
    written.setTableName(table.getTableName());
    written.setValues(partition.values());
    written.setSd(table.getSd().deepCopy());
    written.getSd().setLocation(partition.location().toString());
    written.setParameters(new HashMap<>());
    return written;
  }

  /** Ids from a reply: those that are not committed, and a bit for each that aborted. */
  static ValidIds ids(long highest, List<Long> invalid, byte @Nullable [] abortedBits) {
    BitSet isAborted = abortedBits == null ? new BitSet() : BitSet.valueOf(abortedBits);
    NavigableSet<Long> open = new TreeSet<>();
    NavigableSet<Long> aborted = new TreeSet<>();
    for (int i = 0; i < invalid.size(); i++) {
      (isAborted.get(i) ? aborted : open).add(invalid.get(i));
    }
    return new ValidIds(highest, open, aborted);
  }

  /** Transactions as {@code highest:first open:open ids:aborted ids}. */
  static String write(ValidIds ids) {
    long firstOpen = ids.open().isEmpty() ? Long.MAX_VALUE : ids.open().first();
    return ids.highest() + ":" + firstOpen + ":" + join(ids.open()) + ":" + join(ids.aborted());
  }

  private static String join(Set<Long> ids) {
    return ids.stream().map(String::valueOf).collect(Collectors.joining(","));
  }

  private static StorageInfo read(StorageDescriptor storage) {
    SerDeInfo serde = requireNonNullElseGet(storage.getSerdeInfo(), SerDeInfo::new);
    return new StorageInfo(
        columns(storage.getCols()),
        requireNonNullElse(storage.getInputFormat(), ""),
        requireNonNullElse(storage.getOutputFormat(), ""),
        requireNonNullElse(serde.getSerializationLib(), ""),
        properties(serde.getParameters()),
        storage.getBucketColsSize() > 0 || storage.isStoredAsSubDirectories());
  }

  private static StorageDescriptor write(StorageInfo storage, String location) {
    SerDeInfo serde = new SerDeInfo();
    serde.setSerializationLib(storage.serde());
    serde.setParameters(new HashMap<>(storage.serdeProperties()));
    StorageDescriptor written = new StorageDescriptor();
    written.setCols(fields(storage.columns()));
    written.setLocation(location);
    written.setInputFormat(storage.inputFormat());
    written.setOutputFormat(storage.outputFormat());
    written.setSerdeInfo(serde);
    written.setNumBuckets(-1);
    written.setBucketCols(List.of());
    written.setSortCols(List.of());
    written.setParameters(Map.of());
    return written;
  }

  private static List<Column> columns(@Nullable List<FieldSchema> fields) {
    return fields == null
        ? List.of()
        : fields.stream()
            .map(
                field ->
                    new Column(
                        field.getName().toLowerCase(Locale.ROOT),
                        Type.parse(requireNonNullElse(field.getType(), "void"))))
            .toList();
  }

  private static List<FieldSchema> fields(List<Column> columns) {
    return columns.stream()
        .map(column -> new FieldSchema(column.name(), HiveTypes.of(column), null))
        .toList();
  }

  private static Map<String, String> properties(@Nullable Map<String, String> properties) {
    return properties == null ? Map.of() : properties;
  }
}
