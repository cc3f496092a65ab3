package dev.sluice.spi.table;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;

/**
 * A table's name within its catalog.
 *
 * @since 14.0
 */
public record TableName(String schema, String table) implements Serializable {
  public TableName {
    requireNonNull(schema, "schema");
    requireNonNull(table, "table");
  }

  @Override
  public String toString() {
    return schema + "." + table;
  }
}
