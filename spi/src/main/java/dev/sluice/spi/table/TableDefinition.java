package dev.sluice.spi.table;

import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that {@code CREATE TABLE} can say. Start from {@link #of} and add what applies.
 *
 * @param columns all columns, those that partition the table included. Empty asks the connector to
 *     take them from existing data
 */
public record TableDefinition(
    TableName name,
    List<Column> columns,
    Optional<Key> key,
    Optional<Distribution> distribution,
    Optional<Partitioning> partitioning,
    List<Index> indexes,
    Optional<Storage> storage,
    Map<String, String> properties) {
  public TableDefinition {
    columns = List.copyOf(columns);
    indexes = List.copyOf(indexes);
    properties = Map.copyOf(properties);
  }

  /** A definition with nothing but columns. */
  public static TableDefinition of(TableName name, List<Column> columns) {
    return new TableDefinition(
        name,
        columns,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        List.of(),
        Optional.empty(),
        Map.of());
  }

  /** The column of a name, ignoring case. */
  public Optional<Column> column(String columnName) {
    return columns.stream()
        .filter(column -> column.name().equalsIgnoreCase(columnName))
        .findFirst();
  }

  /** The tokenizer that {@code MATCH} uses on a column: an index's, or else {@code UNICODE}. */
  public Tokenizer tokenizer(String columnName) {
    return indexes.stream()
        .filter(index -> index.column().equalsIgnoreCase(columnName))
        .flatMap(index -> index.parser().stream())
        .findFirst()
        .orElse(Tokenizer.UNICODE);
  }

  public TableDefinition withColumns(List<Column> value) {
    return new TableDefinition(
        name, value, key, distribution, partitioning, indexes, storage, properties);
  }

  public TableDefinition withKey(Key value) {
    return new TableDefinition(
        name,
        columns,
        Optional.of(value),
        distribution,
        partitioning,
        indexes,
        storage,
        properties);
  }

  public TableDefinition withDistribution(Distribution value) {
    return new TableDefinition(
        name, columns, key, Optional.of(value), partitioning, indexes, storage, properties);
  }

  public TableDefinition withPartitioning(Partitioning value) {
    return new TableDefinition(
        name, columns, key, distribution, Optional.of(value), indexes, storage, properties);
  }

  public TableDefinition withIndexes(List<Index> value) {
    return new TableDefinition(
        name, columns, key, distribution, partitioning, value, storage, properties);
  }

  public TableDefinition withStorage(Storage value) {
    return new TableDefinition(
        name, columns, key, distribution, partitioning, indexes, Optional.of(value), properties);
  }

  public TableDefinition withProperties(Map<String, String> value) {
    return new TableDefinition(
        name, columns, key, distribution, partitioning, indexes, storage, value);
  }
}
