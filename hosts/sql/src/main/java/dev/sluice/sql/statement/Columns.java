package dev.sluice.sql.statement;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Matches the column names of statements with those of definitions, ignoring case. */
final class Columns {
  private Columns() {}

  static Column find(TableDefinition definition, String name) {
    return definition
        .column(name)
        .orElseThrow(
            () ->
                SluiceException.userError(
                    "Table "
                        + definition.name()
                        + " has no column "
                        + name
                        + ". Use one of "
                        + definition.columns().stream().map(Column::name).toList()
                        + "."));
  }

  /** The index with its column spelt as the definition spells it. */
  static Index resolve(TableDefinition definition, Index index) {
    String column = find(definition, index.column()).name();
    return new Index(index.name(), column, index.kind(), index.parser());
  }

  /** Names a parsed definition, gives it its columns, and checks its references to them. */
  static TableDefinition complete(TableDefinition parsed, TableName name, List<Column> columns) {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Column column : columns) {
      if (!seen.add(column.name())) {
        throw SluiceException.userError(
            "Table " + name + " would have two columns named " + column.name() + ". Rename one.");
      }
    }
    TableDefinition table = parsed.withName(name).withColumns(columns);
    TableDefinition resolved = table;
    if (table.key().isPresent()) {
      Key key = table.key().get();
      resolved = resolved.withKey(new Key(resolve(table, key.columns()), key.unique()));
    }
    if (table.distribution().isPresent()) {
      Distribution hash = table.distribution().get();
      resolved =
          resolved.withDistribution(
              new Distribution(resolve(table, hash.columns()), hash.buckets()));
    }
    if (table.partitioning().isPresent()) {
      resolved = resolved.withPartitioning(resolve(table, table.partitioning().get()));
    }
    return resolved.withIndexes(
        table.indexes().stream().map(index -> resolve(table, index)).toList());
  }

  private static Partitioning resolve(TableDefinition table, Partitioning partitioning) {
    List<String> columns = resolve(table, partitioning.columns());
    return partitioning instanceof Partitioning.ByRange ranged
        ? new Partitioning.ByRange(columns.get(0), ranged.ranges())
        : new Partitioning.ByValue(columns);
  }

  private static List<String> resolve(TableDefinition table, List<String> names) {
    return names.stream().map(name -> find(table, name).name()).toList();
  }
}
