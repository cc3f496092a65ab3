package dev.sluice.hive.metastore;

import dev.sluice.spi.type.Column;
import java.util.List;
import java.util.Map;

/**
 * How the files of a table or partition are written.
 *
 * @param columns the columns in the files, without those that partition the table
 * @param clustered whether the table declares buckets or skewed values, which bind its writers
 */
public record StorageInfo(
    List<Column> columns,
    String inputFormat,
    String outputFormat,
    String serde,
    Map<String, String> serdeProperties,
    boolean clustered) {
  public StorageInfo {
    columns = List.copyOf(columns);
    serdeProperties = Map.copyOf(serdeProperties);
  }
}
