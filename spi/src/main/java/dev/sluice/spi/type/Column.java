package dev.sluice.spi.type;

import java.io.Serializable;

/** A column of a table, or a field of a struct. */
public record Column(String name, Type type, boolean nullable) implements Serializable {
  /** A column that may hold NULL. */
  public Column(String name, Type type) {
    this(name, type, true);
  }
}
