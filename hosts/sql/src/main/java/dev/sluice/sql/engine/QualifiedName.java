package dev.sluice.sql.engine;

import dev.sluice.spi.table.TableName;

/** A table's full name. */
public record QualifiedName(String catalog, TableName name) {
  @Override
  public String toString() {
    return catalog + "." + name;
  }
}
