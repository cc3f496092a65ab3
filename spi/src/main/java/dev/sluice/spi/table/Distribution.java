package dev.sluice.spi.table;

import java.util.List;

/**
 * The spread of rows over buckets, by a hash of some columns.
 *
 * @since 14.0
 */
public record Distribution(List<String> columns, int buckets) {
  public Distribution {
    columns = List.copyOf(columns);
  }
}
