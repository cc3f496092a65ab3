package dev.sluice.spi.table;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;

/**
 * Where and how a table keeps its files.
 *
 * @param external whether the files outlive the table
 * @param format the upper-case word of {@code STORED AS}
 * @param serde the class of {@code ROW FORMAT SERDE}
 * @param serdeProperties its properties, or those that {@code ROW FORMAT DELIMITED} stands for,
 *     under Hive's names such as {@code field.delim}
 * @since 14.0
 */
public record Storage(
    boolean external,
    Optional<String> format,
    Optional<String> location,
    Optional<String> serde,
    Map<String, String> serdeProperties) {
  public Storage {
    requireNonNull(format, "format");
    requireNonNull(location, "location");
    requireNonNull(serde, "serde");
    serdeProperties = Map.copyOf(serdeProperties);
  }
}
