package dev.sluice.sql.statement;

import com.google.common.base.Joiner;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Values;
import dev.sluice.sql.engine.Engine;
import dev.sluice.sql.engine.Namespace;
import dev.sluice.sql.engine.Transaction;
import dev.sluice.sql.parser.Command;
import dev.sluice.sql.plan.CatalogTable;
import dev.sluice.sql.plan.Query;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** SHOW and DESCRIBE. */
final class Listings {
  static final String HIDDEN = "******";

  private final Transaction transaction;
  private final Engine engine;

  Listings(Transaction transaction) {
    this.transaction = transaction;
    this.engine = transaction.session().engine();
  }

  Query show(Command.Show show) {
    NamePattern like = new NamePattern(show.like().orElse("%"));
    Namespace namespace = transaction.namespace();
    return switch (show.subject()) {
      case CATALOGS -> names("catalog", engine.catalogNames(), like);
      case SCHEMAS ->
          names(
              "schema",
              transaction.call(namespace.resolveCatalog(show.name()), StatementScope::schemas),
              like);
      case TABLES -> {
        Namespace.Schema schema = namespace.resolveSchema(show.name());
        yield names(
            "table",
            transaction.call(schema.catalog(), scope -> scope.tables(schema.name())),
            like);
      }
      case VARIABLES -> variables(like);
      case PARTITIONS -> {
        CatalogTable target = transaction.table(show.name());
        yield FixedRows.column(
            "partition", transaction.call(target.catalog(), scope -> target.table().partitions()));
      }
      case COLUMNS -> columns(transaction.table(show.name()).table().definition());
      case CREATE_TABLE -> {
        CatalogTable target = transaction.table(show.name());
        DefinitionText text =
            new DefinitionText(target.table().definition(), engine.catalog(target.catalog()));
        yield FixedRows.column("create_table", List.of(text.sql()));
      }
    };
  }

  private static Query names(String label, List<String> names, NamePattern like) {
    return FixedRows.column(
        label, names.stream().filter(like::matches).sorted(Values::compare).toList());
  }

  private Query variables(NamePattern like) {
    PropertyValues values = transaction.execution().settings();
    return new FixedRows(
        List.of("name", "value", "default", "description"),
        engine.settings().declared().stream()
            .filter(setting -> like.matches(setting.name()))
            .map(
                setting ->
                    List.of(
                        setting.name(),
                        text(setting, values),
                        text(setting, PropertyValues.DEFAULTS),
                        setting.description()))
            .toList());
  }

  private static String text(Property<?> setting, PropertyValues values) {
    Object value = values.find(setting).orElse(null);
    if (value == null) {
      return "";
    } else if (setting.isSecret()) {
      return HIDDEN;
    }
    return value instanceof List<?> several ? Joiner.on(',').join(several) : value.toString();
  }

  private static Query columns(TableDefinition table) {
    return new FixedRows(
        List.of("column", "type", "nullable", "role"),
        table.columns().stream()
            .map(
                column ->
                    List.of(
                        column.name(),
                        column.type().toString(),
                        column.nullable() ? "YES" : "NO",
                        role(table, column.name())))
            .toList());
  }

  private static String role(TableDefinition table, String column) {
    StringJoiner roles = new StringJoiner(", ");
    table
        .key()
        .filter(key -> key.columns().contains(column))
        .ifPresent(key -> roles.add(key.unique() ? "unique key" : "duplicate key"));
    if (table.partitioning().filter(by -> by.columns().contains(column)).isPresent()) {
      roles.add("partition");
    }
    if (table.distribution().filter(by -> by.columns().contains(column)).isPresent()) {
      roles.add("bucket");
    }
    table.indexes().stream()
        .filter(index -> index.column().equals(column))
        .forEach(index -> roles.add(index.kind().name().toLowerCase(Locale.ROOT) + " index"));
    return roles.toString();
  }
}
