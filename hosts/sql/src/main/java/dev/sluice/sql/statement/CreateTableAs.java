package dev.sluice.sql.statement;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.sql.engine.QualifiedName;
import dev.sluice.sql.engine.Transaction;
import dev.sluice.sql.parser.Command;
import dev.sluice.sql.plan.Query;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * CREATE TABLE AS. The columns are the query's, unless the statement lists its own. A typed
 * partition column gives its type to the query's column of that name.
 */
final class CreateTableAs implements RowChange {
  private final Transaction transaction;
  private final Command.CreateTable create;
  private final String text;
  private final QualifiedName name;

  CreateTableAs(Transaction transaction, Command.CreateTable create, String text) {
    this.transaction = transaction;
    this.create = create;
    this.text = text;
    name = transaction.namespace().resolveTable(create.name());
  }

  @Override
  public String title() {
    return "Create " + name;
  }

  @Override
  public Query plan(List<@Nullable Object> parameters) {
    Source source = new Source(transaction, text, parameters);
    return source.planInto(definition(source).columns());
  }

  @Override
  public long run(List<@Nullable Object> parameters, Consumer<Query> drained) {
    if (create.ifNotExists() && transaction.find(name).isPresent()) {
      return 0;
    }
    Source source = new Source(transaction, text, parameters);
    TableDefinition definition = definition(source);
    try (Query query = source.planInto(definition.columns());
        OpenWrite write =
            new OpenWrite(
                transaction, name.catalog(), definition, scope -> scope.beginCreate(definition))) {
      long rows = write.append(query, batch -> batch);
      drained.accept(query);
      write.commit();
      return rows;
    } catch (SluiceException e) {
      if (create.ifNotExists() && e.kind() == SluiceException.Kind.ALREADY_EXISTS) {
        return 0;
      }
      throw e;
    }
  }

  private TableDefinition definition(Source source) {
    if (!create.definition().columns().isEmpty()) {
      return Definitions.declared(create, name.name());
    }
    TableDefinition typed = TableDefinition.of(name.name(), create.partitionColumns());
    try (Query query = source.plan()) {
      List<Column> columns =
          query.columns().stream()
              .map(
                  column ->
                      typed.column(column.name()).orElse(new Column(column.name(), column.type())))
              .toList();
      return Columns.complete(create.definition(), name.name(), columns);
    }
  }
}
