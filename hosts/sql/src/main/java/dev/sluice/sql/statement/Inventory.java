package dev.sluice.sql.statement;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.sql.engine.Namespace;
import dev.sluice.sql.engine.QualifiedName;
import dev.sluice.sql.engine.Session;
import dev.sluice.sql.engine.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds schemas and tables by pattern, in order of name, for tools that browse. A null catalog or
 * pattern matches all. A search passes over a catalog or table that fails unless it asked for just
 * that one, so that one unreachable server does not hide the rest.
 */
public final class Inventory {
  private final Session session;

  public Inventory(Session session) {
    this.session = session;
  }

  public List<Namespace.Schema> schemas(@Nullable String catalog, @Nullable String schemaPattern) {
    NamePattern like = NamePattern.orAny(schemaPattern);
    List<Namespace.Schema> found = new ArrayList<>();
    for (String name : session.engine().catalogNames()) {
      if (catalog == null || catalog.equalsIgnoreCase(name)) {
        names(name, catalog != null, StatementScope::schemas, like)
            .forEach(schema -> found.add(new Namespace.Schema(name, schema)));
      }
    }
    return found;
  }

  public List<QualifiedName> tables(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String tablePattern) {
    NamePattern like = NamePattern.orAny(tablePattern);
    List<QualifiedName> found = new ArrayList<>();
    for (Namespace.Schema schema : schemas(catalog, schemaPattern)) {
      for (String table :
          names(schema.catalog(), catalog != null, scope -> scope.tables(schema.name()), like)) {
        found.add(new QualifiedName(schema.catalog(), new TableName(schema.name(), table)));
      }
    }
    return found;
  }

  public Map<QualifiedName, TableDefinition> definitions(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String tablePattern) {
    List<QualifiedName> tables = tables(catalog, schemaPattern, tablePattern);
    Map<QualifiedName, TableDefinition> found = new LinkedHashMap<>();
    for (QualifiedName name : tables) {
      ask(
              name.catalog(),
              tables.size() == 1,
              scope -> scope.table(name.name()).map(Table::definition))
          .flatMap(definition -> definition)
          .ifPresent(definition -> found.put(name, definition));
    }
    return found;
  }

  private List<String> names(
      String catalog, boolean strict, Transaction.Call<List<String>> call, NamePattern like) {
    return ask(catalog, strict, call).orElse(List.of()).stream()
        .filter(like::matches)
        .sorted()
        .toList();
  }

  private <T> Optional<T> ask(String catalog, boolean strict, Transaction.Call<T> call) {
    try (Transaction transaction = session.begin(Map.of())) {
      return Optional.of(transaction.call(catalog, call));
    } catch (SluiceException e) {
      if (strict) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
