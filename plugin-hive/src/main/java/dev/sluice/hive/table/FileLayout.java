package dev.sluice.hive.table;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.metastore.StorageInfo;
import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How to read or write the files of one partition.
 *
 * @param columns the table's columns that the files may hold, in their order there
 */
public record FileLayout(FileFormat format, List<Column> columns) {
  public FileLayout {
    columns = List.copyOf(columns);
  }

  /**
   * The layout of a table's own files or of one of its partitions.
   *
   * @throws SluiceException naming the format, if it is not supported
   */
  public static FileLayout of(TableInfo table, StorageInfo storage) {
    Map<String, String> properties = new HashMap<>(storage.serdeProperties());
    properties.putAll(table.properties());
    FileFormat format = FileFormat.of(storage.inputFormat(), storage.serde(), properties);
    List<Column> columns = table.storage().columns();
    // As in Hive, a partition's fields meet the table's columns by position, so a renamed column
    // keeps its values, and one added since is NULL even where a line has fields to spare.
    int held = isPositional(format) ? storage.columns().size() : columns.size();
    return new FileLayout(format, columns.subList(0, Math.min(held, columns.size())));
  }

  /** Whether files have no column names of their own. */
  public boolean isPositional() {
    return isPositional(format);
  }

  /** Whether files have a footer, with their columns and number of rows. */
  public boolean hasFooter() {
    return !format.isText();
  }

  private static boolean isPositional(FileFormat format) {
    return format.kind() == FileFormat.Kind.TEXT || format.kind() == FileFormat.Kind.CSV;
  }
}
