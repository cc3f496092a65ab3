package dev.sluice.spi.table;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that {@code CREATE TABLE} can say, as an immutable value. Start from {@link #of} and add what
 * applies.
 *
 * @since 14.0
 */
public final class TableDefinition {
  private final TableName name;
  private final List<Column> columns;
  private final @Nullable Key key;
  private final @Nullable Distribution distribution;
  private final @Nullable Partitioning partitioning;
  private final List<Index> indexes;
  private final @Nullable Storage storage;
  private final Map<String, String> properties;

  private TableDefinition(
      TableName name,
      List<Column> columns,
      @Nullable Key key,
      @Nullable Distribution distribution,
      @Nullable Partitioning partitioning,
      List<Index> indexes,
      @Nullable Storage storage,
      Map<String, String> properties) {
    this.name = name;
    this.columns = columns;
    this.key = key;
    this.distribution = distribution;
    this.partitioning = partitioning;
    this.indexes = indexes;
    this.storage = storage;
    this.properties = properties;
  }

  /** A definition with nothing but columns. */
  public static TableDefinition of(TableName name, List<Column> columns) {
    return new TableDefinition(
        requireNonNull(name), List.copyOf(columns), null, null, null, List.of(), null, Map.of());
  }

  public TableName name() {
    return name;
  }

  /**
   * All columns, those that partition the table included. In a definition to create, an empty list
   * asks the connector to take them from existing data.
   */
  public List<Column> columns() {
    return columns;
  }

  public Optional<Key> key() {
    return Optional.ofNullable(key);
  }

  public Optional<Distribution> distribution() {
    return Optional.ofNullable(distribution);
  }

  public Optional<Partitioning> partitioning() {
    return Optional.ofNullable(partitioning);
  }

  public List<Index> indexes() {
    return indexes;
  }

  public Optional<Storage> storage() {
    return Optional.ofNullable(storage);
  }

  public Map<String, String> properties() {
    return properties;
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

  public TableDefinition withName(TableName value) {
    return new TableDefinition(
        requireNonNull(value),
        columns,
        key,
        distribution,
        partitioning,
        indexes,
        storage,
        properties);
  }

  public TableDefinition withColumns(List<Column> value) {
    return new TableDefinition(
        name, List.copyOf(value), key, distribution, partitioning, indexes, storage, properties);
  }

  public TableDefinition withKey(Key value) {
    return new TableDefinition(
        name,
        columns,
        requireNonNull(value),
        distribution,
        partitioning,
        indexes,
        storage,
        properties);
  }

  public TableDefinition withDistribution(Distribution value) {
    return new TableDefinition(
        name, columns, key, requireNonNull(value), partitioning, indexes, storage, properties);
  }

  public TableDefinition withPartitioning(Partitioning value) {
    return new TableDefinition(
        name, columns, key, distribution, requireNonNull(value), indexes, storage, properties);
  }

  public TableDefinition withIndexes(List<Index> value) {
    return new TableDefinition(
        name, columns, key, distribution, partitioning, List.copyOf(value), storage, properties);
  }

  public TableDefinition withStorage(Storage value) {
    return new TableDefinition(
        name, columns, key, distribution, partitioning, indexes, requireNonNull(value), properties);
  }

  public TableDefinition withProperties(Map<String, String> value) {
    return new TableDefinition(
        name, columns, key, distribution, partitioning, indexes, storage, Map.copyOf(value));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this || (other instanceof TableDefinition that && parts().equals(that.parts()));
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  @Override
  public String toString() {
    return "TableDefinition" + parts();
  }

  private List<@Nullable Object> parts() {
    return Arrays.asList(
        name, columns, key, distribution, partitioning, indexes, storage, properties);
  }
}
