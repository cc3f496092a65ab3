package dev.sluice.spi.table;

import java.util.List;

/**
 * The columns that order a table's rows.
 *
 * @param unique whether a row replaces an older one with the same key
 * @since 14.0
 */
public record Key(List<String> columns, boolean unique) {
  public Key {
    columns = List.copyOf(columns);
  }
}
