package dev.sluice.sql.statement;

import dev.sluice.spi.type.Column;
import dev.sluice.sql.engine.Transaction;
import dev.sluice.sql.plan.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text of a query with its parameters, ready to be planned within a statement. */
record Source(Transaction transaction, String text, List<@Nullable Object> parameters) {
  Query plan() {
    return transaction.session().engine().planner().plan(text, parameters, transaction);
  }

  /** Plans the query so that it gives values of these columns' types. */
  Query planInto(List<Column> targets) {
    return transaction.session().engine().planner().plan(text, parameters, targets, transaction);
  }
}
