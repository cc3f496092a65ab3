package dev.sluice.kit;

import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Type;
import java.util.List;

/**
 * A table that the connector serves, and what it holds. A few thousand rows in several splits, with
 * NULLs and repeated values, test the most.
 *
 * @param rows in any order; each has a value for every column, of the class that {@link Type.Kind}
 *     names
 * @param rowsToInsert at least three more rows that fit the table, if it takes inserts
 */
public record SampleTable(
    TableName name, List<? extends List<?>> rows, List<? extends List<?>> rowsToInsert) {
  /** A table that is only read. */
  public SampleTable(TableName name, List<? extends List<?>> rows) {
    this(name, rows, List.of());
  }
}
