package dev.sluice.sql.statement;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.ValueText;
import dev.sluice.sql.engine.Transaction;
import dev.sluice.sql.parser.Command;
import dev.sluice.sql.plan.CatalogTable;
import dev.sluice.sql.plan.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** INSERT. Columns that the statement leaves out are NULL. */
final class Inserts implements RowChange {
  private final Transaction transaction;
  private final Command.Insert insert;
  private final CatalogTable target;
  private final List<Column> columns;
  private final Map<Column, Object> constants = new HashMap<>();
  private final List<Column> filled = new ArrayList<>();
  private final int[] sources;

  Inserts(Transaction transaction, Command.Insert insert) {
    this.transaction = transaction;
    this.insert = insert;
    target = transaction.table(insert.table());
    TableDefinition definition = target.table().definition();
    columns = definition.columns();
    insert.constants().forEach((name, text) -> fix(Columns.find(definition, name), text));
    if (insert.columns().isEmpty()) {
      columns.stream().filter(column -> !constants.containsKey(column)).forEach(filled::add);
    }
    for (String name : insert.columns()) {
      Column column = Columns.find(definition, name);
      if (filled.contains(column) || constants.containsKey(column)) {
        throw SluiceException.userError("The INSERT names column " + name + " twice. Remove one.");
      }
      filled.add(column);
    }
    sources = columns.stream().mapToInt(filled::indexOf).toArray();
  }

  @Override
  public String title() {
    return "Insert into " + transaction.namespace().resolveTable(insert.table());
  }

  @Override
  public Query plan(List<@Nullable Object> parameters) {
    return new Source(transaction, insert.query().text(), parameters).planInto(filled);
  }

  @Override
  public long run(List<@Nullable Object> parameters, Consumer<Query> drained) {
    try (Query query = plan(parameters);
        OpenWrite write = begin()) {
      long rows = write.append(query, this::arrange);
      drained.accept(query);
      write.commit();
      return rows;
    }
  }

  /** Inserts for each list of parameters, in one commit. */
  long[] run(List<List<@Nullable Object>> parameterLists) {
    long[] counts = new long[parameterLists.size()];
    try (OpenWrite write = begin()) {
      for (int i = 0; i < counts.length; i++) {
        try (Query query = plan(parameterLists.get(i))) {
          counts[i] = write.append(query, this::arrange);
        }
      }
      write.commit();
    }
    return counts;
  }

  private OpenWrite begin() {
    return new OpenWrite(
        transaction,
        target.catalog(),
        target.table().definition(),
        scope -> target.table().beginInsert());
  }

  private void fix(Column column, String text) {
    constants.put(
        column,
        ValueText.parse(column.type(), text)
            .orElseThrow(
                () ->
                    SluiceException.userError(
                        "The value '"
                            + text
                            + "' does not fit column "
                            + column.name()
                            + ". Give a value of type "
                            + column.type()
                            + ".")));
  }

  private LoadedBatch arrange(LoadedBatch batch) {
    List<Vector> vectors = new ArrayList<>();
    for (int i = 0; i < sources.length; i++) {
      Column column = columns.get(i);
      vectors.add(
          sources[i] >= 0
              ? batch.column(sources[i])
              : ConstantVector.of(column.type(), constants.get(column), batch.rowCount()));
    }
    return new LoadedBatch(batch.rowCount(), vectors);
  }
}
