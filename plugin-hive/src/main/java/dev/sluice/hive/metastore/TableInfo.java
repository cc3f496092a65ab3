package dev.sluice.hive.metastore;

import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.storage.Location;
import java.util.List;
import java.util.Map;

/**
 * A table as the metastore holds it.
 *
 * @param kind Hive's table type, such as {@link #MANAGED} or {@code VIRTUAL_VIEW}
 * @param location the directory as the metastore spells it; empty for a view
 */
public record TableInfo(
    TableName name,
    String kind,
    String location,
    StorageInfo storage,
    List<Column> partitionColumns,
    Map<String, String> properties) {
  public static final String MANAGED = "MANAGED_TABLE";
  public static final String EXTERNAL = "EXTERNAL_TABLE";

  public TableInfo {
    partitionColumns = List.copyOf(partitionColumns);
    properties = Map.copyOf(properties);
  }

  public Location directory() {
    return Location.parse(location);
  }

  public boolean isPartitioned() {
    return !partitionColumns.isEmpty();
  }

  /**
   * Whether the files go when the table does. Hive 4 stores a plain managed table as an external
   * one, and marks it so.
   */
  public boolean ownsFiles() {
    return kind.equals(MANAGED)
        ? !isSet("EXTERNAL")
        : isSet("TRANSLATED_TO_EXTERNAL") && isSet("external.table.purge");
  }

  public boolean isTransactional() {
    return isSet("transactional");
  }

  /** Whether a transactional table holds plain files, with no row ids or deletes. */
  public boolean isInsertOnly() {
    return property("transactional_properties").equalsIgnoreCase("insert_only");
  }

  /** The value of a property whose key is in any case, or an empty text. */
  public String property(String key) {
    for (Map.Entry<String, String> property : properties.entrySet()) {
      if (property.getKey().equalsIgnoreCase(key)) {
        return property.getValue();
      }
    }
    return "";
  }

  private boolean isSet(String key) {
    return Boolean.parseBoolean(property(key));
  }
}
