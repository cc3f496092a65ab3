package dev.sluice.olap.schema;

import dev.sluice.olap.column.StoredForm;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A checked definition, with its columns resolved to their places. Immutable. */
public final class TableSchema {
  /** The hidden column of a segment's id and a row's place in it. */
  public static final Column ROW_ID = new Column("$row_id", Type.BIGINT, false);

  /** What {@link #partitionColumn()} gives for a table with no partitions. */
  public static final int NO_COLUMN = -1;

  private final TableDefinition definition;
  private final Partitions partitions;
  private final Map<String, Integer> places = new HashMap<>();
  private final List<Type> storedTypes;
  private final List<Integer> key;
  private final List<Integer> distribution;

  TableSchema(TableDefinition definition, List<Partition> partitions) {
    this.definition = definition;
    for (Column column : definition.columns()) {
      places.put(column.name(), places.size());
    }
    storedTypes =
        definition.columns().stream().map(column -> StoredForm.of(column.type())).toList();
    key = placesOf(definition.key().map(Key::columns));
    distribution = placesOf(definition.distribution().map(Distribution::columns));
    int partitionColumn = partitionColumn();
    this.partitions =
        new Partitions(partitionColumn == NO_COLUMN ? null : column(partitionColumn), partitions);
  }

  /**
   * The schema of a new table.
   *
   * @throws SluiceException if the engine cannot keep such a table
   */
  public static TableSchema of(TableDefinition definition) {
    DefinitionRules.check(definition);
    return new TableSchema(
        definition,
        definition.partitioning().orElse(null) instanceof Partitioning.ByRange byRange
            ? Partitions.declared(
                    definition.column(byRange.column()).orElseThrow(), byRange.ranges())
                .list()
            : List.of(Partition.WHOLE_TABLE));
  }

  public TableDefinition definition() {
    return definition;
  }

  public int columnCount() {
    return storedTypes.size();
  }

  public Column column(int place) {
    return definition.columns().get(place);
  }

  /** The place of a column, by its name in any case. */
  public int placeOf(String name) {
    Integer place = places.get(name);
    return place != null
        ? place
        : definition
            .columns()
            .indexOf(
                definition
                    .column(name)
                    .orElseThrow(
                        () ->
                            new SluiceException(
                                SluiceException.Kind.NOT_FOUND,
                                "Table " + definition.name() + " has no column " + name + ".")));
  }

  public Type storedType(int place) {
    return storedTypes.get(place);
  }

  /** The places of the columns that order the rows, which may be none. */
  public List<Integer> key() {
    return key;
  }

  /** The stored type of a segment's bounds: that of the leading key column, if there is one. */
  public Type boundsType() {
    return key.isEmpty() ? Type.BIGINT : storedType(key.get(0));
  }

  public boolean isUnique() {
    return definition.key().isPresent() && definition.key().get().unique();
  }

  /** The places of the columns that choose the bucket, which may be none. */
  public List<Integer> distribution() {
    return distribution;
  }

  public int buckets() {
    return definition.distribution().isPresent() ? definition.distribution().get().buckets() : 1;
  }

  public int partitionColumn() {
    return definition.partitioning().isPresent()
        ? placeOf(definition.partitioning().get().columns().get(0))
        : NO_COLUMN;
  }

  public Partitions partitions() {
    return partitions;
  }

  public boolean compactsInBackground() {
    return !DefinitionRules.properties(definition).get(DefinitionRules.DISABLE_AUTO_COMPACTION);
  }

  /**
   * Names an index by all that decides its content. Segments list their indexes under this name, so
   * one that was built for an earlier index of the same SQL name is never mistaken for this one.
   */
  public String signature(Index index) {
    String parser =
        index.kind() == Index.Kind.INVERTED ? ":" + index.parser().orElse(Tokenizer.UNICODE) : "";
    return placeOf(index.column()) + ":" + index.kind() + parser;
  }

  public TableSchema withIndexes(List<Index> indexes) {
    TableDefinition changed = definition.withIndexes(indexes);
    DefinitionRules.check(changed);
    return new TableSchema(changed, partitions.list());
  }

  public TableSchema withPartitions(Partitions changed) {
    return new TableSchema(
        definition.withPartitioning(byRange(column(partitionColumn()).name(), changed.list())),
        changed.list());
  }

  static Partitioning byRange(String column, List<Partition> partitions) {
    return new Partitioning.ByRange(
        column,
        partitions.stream()
            .map(partition -> new Partitioning.Range(partition.name(), partition.lessThan()))
            .toList());
  }

  private List<Integer> placesOf(Optional<List<String>> names) {
    return names.orElse(List.of()).stream().map(this::placeOf).toList();
  }
}
