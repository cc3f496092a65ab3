package dev.sluice.hive.table;

import dev.sluice.hive.files.FileWalk;
import dev.sluice.hive.files.Stores;
import dev.sluice.hive.format.DataFile;
import dev.sluice.hive.format.FileSchemas;
import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Takes a new table's columns from the footers of its files. */
final class ColumnDiscovery {
  private static final int FILES_LISTED = 1000;
  private static final int FILES_READ = 16;
  private static final List<Type> INTEGERS =
      List.of(Type.TINYINT, Type.SMALLINT, Type.INT, Type.BIGINT);

  private final Stores stores;
  private final StatementContext context;

  ColumnDiscovery(Stores stores, StatementContext context) {
    this.stores = stores;
    this.context = context;
  }

  /** The columns of some files spread over the table, each with its widest type. */
  List<Column> columns(TableInfo table, FileLayout layout) throws IOException {
    List<FileEntry> files = layout.hasFooter() ? someFiles(table.directory()) : List.of();
    Map<String, Column> columns = new LinkedHashMap<>();
    int read = Math.min(files.size(), FILES_READ);
    for (int i = 0; i < read; i++) {
      FileEntry entry = files.get(read == 1 ? 0 : i * (files.size() - 1) / (read - 1));
      try (DataFile file = stores.open(entry)) {
        for (Column column : FileSchemas.columns(layout.format(), file)) {
          columns.merge(column.name().toLowerCase(Locale.ROOT), column, ColumnDiscovery::wider);
        }
      }
    }
    table.partitionColumns().forEach(key -> columns.remove(key.name()));
    List<Column> usable = new ArrayList<>();
    for (Column column : columns.values()) {
      try {
        usable.add(NewTables.stored(column));
      } catch (SluiceException e) {
        context.warn(
            "Column %s of the files is left out: Hive has no type %s."
                .formatted(column.name(), column.type()));
      }
    }
    if (usable.isEmpty()) {
      throw SluiceException.userError(
          "Table %s has no columns besides those that partition it, and %s. List its columns."
              .formatted(
                  table.name(),
                  layout.hasFooter()
                      ? table.location() + " has no file to take them from"
                      : "only Parquet and ORC files name their own"));
    }
    return usable;
  }

  private List<FileEntry> someFiles(Location directory) throws IOException {
    List<FileEntry> files = new ArrayList<>();
    try (FileWalk walk = new FileWalk(stores, directory, context)) {
      for (Optional<FileEntry> file = walk.next();
          file.isPresent() && files.size() < FILES_LISTED;
          file = walk.next()) {
        files.add(file.get());
      }
    }
    files.sort(Comparator.comparing(file -> file.location().path()));
    return files;
  }

  private static Column wider(Column first, Column second) {
    Type a = first.type();
    Type b = second.type();
    if (a.kind() == Type.Kind.DECIMAL && b.kind() == Type.Kind.DECIMAL) {
      int scale = Math.max(a.scale(), b.scale());
      int digits = scale + Math.max(a.precision() - a.scale(), b.precision() - b.scale());
      return new Column(
          first.name(), Type.decimal(Math.min(digits, Type.MAX_DECIMAL_PRECISION), scale));
    }
    boolean widens =
        (a.isInteger() && INTEGERS.indexOf(b) > INTEGERS.indexOf(a))
            || ((a.isInteger() || a.isFloating()) && b.equals(Type.DOUBLE))
            || (a.isString() && b.isString() && b.precision() > a.precision());
    return widens ? second : first;
  }
}
