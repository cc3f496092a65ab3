package dev.sluice.spi.table;

import java.io.Serializable;

/** A table's name within its catalog. */
public record TableName(String schema, String table) implements Serializable {
  @Override
  public String toString() {
    return schema + "." + table;
  }
}
