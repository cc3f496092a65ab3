package dev.sluice.olap.schema;

import dev.sluice.olap.index.IndexRules;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Refuses the definitions that the engine cannot keep, saying what to change. */
final class DefinitionRules {
  static final int MAX_BUCKETS = 4096;
  static final Property<Boolean> DISABLE_AUTO_COMPACTION =
      Property.bool("disable_auto_compaction", "Leaves compaction to ALTER TABLE ... COMPACT.")
          .withDefault(false);

  /** The other two exist so that definitions written for Apache Doris run unchanged. */
  private static final List<Property<?>> PROPERTIES =
      List.of(
          DISABLE_AUTO_COMPACTION,
          Property.choice("replication_num", "The copies kept of each tablet.", List.of("1")),
          Property.choice(
              "enable_unique_key_merge_on_write",
              "Whether writes mark the rows that they replace.",
              List.of("true")));

  private DefinitionRules() {}

  static PropertyValues properties(TableDefinition definition) {
    return PropertyValues.parse(PROPERTIES, definition.properties(), Path.of(""));
  }

  static void check(TableDefinition definition) {
    if (definition.storage().isPresent()) {
      throw new SluiceException(
          SluiceException.Kind.UNSUPPORTED,
          "An OLAP table keeps its own files. Remove EXTERNAL, ROW FORMAT, STORED AS and LOCATION.");
    }
    checkColumns(definition.columns());
    properties(definition);
    definition.key().ifPresent(key -> checkClause(definition, "the key", key.columns()));
    if (definition.distribution().isPresent()) {
      Distribution distribution = definition.distribution().get();
      checkClause(definition, "DISTRIBUTED BY", distribution.columns());
      if (distribution.buckets() < 1 || distribution.buckets() > MAX_BUCKETS) {
        throw SluiceException.userError(
            "A table cannot have "
                + distribution.buckets()
                + " buckets. Give BUCKETS from 1 to "
                + MAX_BUCKETS
                + ".");
      }
    }
    if (definition.partitioning().isPresent()) {
      if (!(definition.partitioning().get() instanceof Partitioning.ByRange byRange)) {
        throw new SluiceException(
            SluiceException.Kind.UNSUPPORTED,
            "An OLAP table is partitioned by ranges only. Use PARTITION BY RANGE.");
      }
      checkClause(definition, "PARTITION BY", byRange.columns());
    }
    IndexRules.check(definition);
  }

  private static void checkColumns(List<Column> columns) {
    if (columns.isEmpty()) {
      throw SluiceException.userError(
          "An OLAP table needs columns. List them, or create it with AS SELECT.");
    }
    Set<String> names = new HashSet<>(List.of(TableSchema.ROW_ID.name()));
    for (Column column : columns) {
      if (!names.add(column.name().toLowerCase(Locale.ROOT))) {
        throw SluiceException.userError(
            "The column name " + column.name() + " is taken. Choose another.");
      } else if (!isStorable(column.type())) {
        throw new SluiceException(
            SluiceException.Kind.UNSUPPORTED,
            "Column "
                + column.name()
                + " has the type "
                + column.type()
                + ", which cannot be stored. Cast it to another.");
      }
    }
  }

  private static boolean isStorable(Type type) {
    return type.kind() != Type.Kind.UNSUPPORTED
        && type.fields().stream().allMatch(field -> isStorable(field.type()));
  }

  private static void checkClause(TableDefinition definition, String clause, List<String> names) {
    if (names.isEmpty()) {
      throw SluiceException.userError("No column is named in " + clause + ". Name at least one.");
    }
    Set<Column> seen = new HashSet<>();
    for (String name : names) {
      Column column =
          definition
              .column(name)
              .orElseThrow(
                  () ->
                      SluiceException.userError(
                          "Column "
                              + name
                              + " in "
                              + clause
                              + " is not a column of the table. Add it, or name another."));
      if (!seen.add(column)) {
        throw SluiceException.userError(
            "Column " + name + " is named twice in " + clause + ". Name it once.");
      } else if (column.type().isNested() || column.type().kind() == Type.Kind.BITMAP) {
        throw SluiceException.userError(
            "Column "
                + name
                + " cannot be in "
                + clause
                + ", because "
                + column.type()
                + " values have no order. Name another.");
      }
      Optional<Key> unique = definition.key().filter(Key::unique);
      if (unique.isPresent() && unique.get().columns().stream().noneMatch(name::equalsIgnoreCase)) {
        throw SluiceException.userError(
            "Column "
                + name
                + " in "
                + clause
                + " is not part of the UNIQUE KEY, so one key could land in two tablets. Add it to the key, or name a key column.");
      }
    }
  }
}
