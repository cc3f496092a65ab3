package dev.sluice.runtime.order;

import java.util.List;

/** A column to order rows by. {@code nullsFirst} holds whichever the direction. */
public record SortKey(int column, boolean descending, boolean nullsFirst) {
  /** The key as SQL, given the names of the input's columns. */
  public String text(List<String> columnNames) {
    return columnNames.get(column)
        + (descending ? " DESC" : "")
        + (nullsFirst ? " NULLS FIRST" : "");
  }
}
