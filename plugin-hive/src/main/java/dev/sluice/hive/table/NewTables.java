package dev.sluice.hive.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.hive.files.FileWalk;
import dev.sluice.hive.files.Stores;
import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.metastore.HiveTypes;
import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.metastore.MetastoreErrors;
import dev.sluice.hive.metastore.StorageInfo;
import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.Storage;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.FileStore;
import dev.sluice.storage.Listing;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns {@code CREATE TABLE} into a table for the metastore, or refuses it. */
public final class NewTables {
  private static final int MAX_NAME_BYTES = 128;
  private static final Pattern UNSAFE_NAME = Pattern.compile("^\\.|^$|[/\\\\:\\p{Cntrl}]");
  private static final Storage DEFAULT_STORAGE =
      new Storage(false, Optional.empty(), Optional.empty(), Optional.empty(), Map.of());

  private final Metastore metastore;
  private final Stores stores;
  private final StatementContext context;

  public NewTables(Metastore metastore, Stores stores, StatementContext context) {
    this.metastore = metastore;
    this.stores = stores;
    this.context = context;
  }

  /** Refuses a name that could not be one directory's. */
  public static void checkName(String what, String name) {
    if (UNSAFE_NAME.matcher(name).find() || name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
      throw SluiceException.userError(
          "'%s' cannot name a %s, since it also names a directory. Use 1 to %s bytes, with no slash, colon, control character or leading dot."
              .formatted(name, what, MAX_NAME_BYTES));
    }
  }

  /** Refuses a directory that holds data, which a new table would show and later delete. */
  public static void checkVacant(TableInfo table, Stores stores) throws IOException {
    Location directory = table.directory();
    try (Listing listing = stores.of(directory).list(directory)) {
      for (Optional<FileEntry> entry = listing.next(); entry.isPresent(); entry = listing.next()) {
        if (!FileWalk.isHidden(entry.get().location().name())) {
          throw SluiceException.userError(
              "Table %s cannot be created: its directory %s is not empty. Empty it, or read what is there with CREATE EXTERNAL TABLE ... LOCATION."
                  .formatted(table.name(), directory));
        }
      }
    }
  }

  /** A table that starts empty, or with the files at its location. Makes its directory. */
  public TableInfo withoutRows(TableDefinition definition) throws IOException {
    for (Column column : definition.columns()) {
      if (!column.nullable()) {
        throw new SluiceException(
            SluiceException.Kind.UNSUPPORTED,
            "Column %s cannot be NOT NULL: any program may add files to a Hive table. Remove the constraint."
                .formatted(column.name()));
      }
    }
    TableInfo table = describe(definition);
    Location directory = table.directory();
    if (table.ownsFiles()) {
      checkVacant(table, stores);
    } else if (stores.of(directory).stat(directory).isEmpty()
        && definition.storage().flatMap(Storage::location).isPresent()) {
      context.warn(
          "The location %s did not exist, so table %s starts empty."
              .formatted(directory, table.name()));
    }
    stores.of(directory).createDirectories(directory);
    return table;
  }

  /** A table that starts with a query's rows, and only those. */
  public TableInfo withRows(TableDefinition definition) throws IOException {
    TableInfo table = describe(definition);
    checkVacant(table, stores);
    return table;
  }

  private TableInfo describe(TableDefinition definition) throws IOException {
    TableName name = definition.name();
    checkName("table", name.table());
    if (definition.key().isPresent()
        || definition.distribution().isPresent()
        || !definition.indexes().isEmpty()) {
      throw SluiceException.unsupported("keys, DISTRIBUTED BY or indexes");
    }
    Location schema =
        metastore
            .schemaLocation(name.schema())
            .orElseThrow(() -> MetastoreErrors.noSchema(name.schema()));
    if (metastore.table(name).isPresent()) {
      throw MetastoreErrors.tableExists(name);
    }
    Storage storage = definition.storage().orElse(DEFAULT_STORAGE);
    Location directory = storage.location().map(Location::parse).orElse(schema.child(name.table()));
    // Files that the user pointed at are never the table's to delete.
    boolean external = storage.external() || storage.location().isPresent();
    if (external) {
      checkExisting(directory);
    }
    List<Column> all = definition.columns().stream().map(NewTables::stored).toList();
    checkDistinct(all);
    List<Column> keys = partitionColumns(definition);
    List<Column> data = all.stream().filter(column -> !keys.contains(column)).toList();
    TableInfo table =
        new TableInfo(
            name,
            external ? TableInfo.EXTERNAL : TableInfo.MANAGED,
            directory.toString(),
            storageInfo(storage, data),
            keys,
            definition.properties());
    Refusals.checkChangeable(table);
    FileLayout layout = FileLayout.of(table, table.storage());
    if (!data.isEmpty()) {
      return table;
    }
    List<Column> found = new ColumnDiscovery(stores, context).columns(table, layout);
    checkDistinct(found);
    return new TableInfo(
        name,
        table.kind(),
        table.location(),
        storageInfo(storage, found),
        keys,
        table.properties());
  }

  private void checkExisting(Location directory) throws IOException {
    FileStore store = stores.of(directory);
    if (store.stat(directory).filter(entry -> !entry.isDirectory()).isPresent()) {
      throw FileWalk.notDirectory(directory);
    }
    for (String log : FileWalk.FOREIGN_LOGS.keySet()) {
      if (store.stat(directory.child(log)).isPresent()) {
        throw FileWalk.foreignTable(directory.child(log));
      }
    }
  }

  private static StorageInfo storageInfo(Storage storage, List<Column> columns) {
    boolean rowFormat = storage.serde().isPresent() || !storage.serdeProperties().isEmpty();
    FileFormat.Kind kind =
        FileFormat.storedAs(storage.format().orElse(rowFormat ? "TEXTFILE" : "PARQUET")).kind();
    return new StorageInfo(
        columns,
        kind.inputFormat(),
        kind.outputFormat(),
        storage.serde().orElse(kind.serde()),
        storage.serdeProperties(),
        false);
  }

  private static List<Column> partitionColumns(TableDefinition definition) {
    if (definition.partitioning().isEmpty()) {
      return List.of();
    }
    if (!(definition.partitioning().get() instanceof Partitioning.ByValue byValue)) {
      throw SluiceException.unsupported("PARTITION BY RANGE; use PARTITIONED BY (columns)");
    }
    List<Column> keys = new ArrayList<>();
    for (String name : byValue.columns()) {
      Column key =
          definition
              .column(name)
              .orElseThrow(
                  () ->
                      SluiceException.userError(
                          "PARTITIONED BY names %s, which is not a column. Give it a type."
                              .formatted(name)));
      if (key.type().isNested()
          || key.type().kind() == Type.Kind.BINARY
          || FileWalk.isHidden(key.name())) {
        throw SluiceException.userError(
            "Column %s %s cannot partition a table: it has to name visible directories. Use a scalar type other than BINARY, and no leading _ or dot."
                .formatted(name, key.type()));
      }
      keys.add(stored(key));
    }
    checkDistinct(keys);
    return keys;
  }

  /** A column as the metastore will give it back. */
  static Column stored(Column column) {
    return new Column(column.name().toLowerCase(Locale.ROOT), Type.parse(HiveTypes.of(column)));
  }

  private static void checkDistinct(List<Column> columns) {
    Set<String> names = new HashSet<>();
    for (Column column : columns) {
      if (!names.add(column.name())) {
        throw SluiceException.userError(
            "Column %s appears twice, and Hive ignores case. Rename or remove one."
                .formatted(column.name()));
      }
    }
  }
}
