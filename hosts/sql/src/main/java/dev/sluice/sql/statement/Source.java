package dev.sluice.sql.statement;

import dev.sluice.spi.type.Column;
import dev.sluice.sql.engine.Engine;
import dev.sluice.sql.engine.Transaction;
import dev.sluice.sql.plan.Query;
import dev.sluice.sql.shape.Shape;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A query with its parameters, ready to be planned within a statement. */
record Source(Transaction transaction, Shape shape) {
  Source(Transaction transaction, String text, List<@Nullable Object> parameters) {
    this(transaction, Shape.of(text, parameters));
  }

  Query plan() {
    return planInto(List.of());
  }

  /** Plans the query so that it gives values of these columns' types. */
  Query planInto(List<Column> targets) {
    return transaction.session().engine().planner().plan(shape, targets, transaction);
  }

  /** Whether the query has a cached plan, and only reads catalogs that are on this machine. */
  boolean isLocalAndPlanned() {
    Engine engine = transaction.session().engine();
    Optional<List<List<String>>> tables = engine.planner().cachedTables(shape);
    for (List<String> name : tables.orElse(List.of())) {
      if (!engine.isLocal(transaction.namespace().resolveTable(name).catalog())) {
        return false;
      }
    }
    return tables.isPresent();
  }
}
