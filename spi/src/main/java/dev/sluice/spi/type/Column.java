package dev.sluice.spi.type;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;

/**
 * A column of a table, or a field of a struct.
 *
 * @since 14.0
 */
public record Column(String name, Type type, boolean nullable) implements Serializable {
  public Column {
    requireNonNull(name, "name");
    requireNonNull(type, "type");
  }

  /** A column that may hold NULL. */
  public Column(String name, Type type) {
    this(name, type, true);
  }
}
