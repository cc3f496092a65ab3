package dev.sluice.sql.statement;

import dev.sluice.sql.engine.Transaction;
import dev.sluice.sql.parser.Command;
import dev.sluice.sql.plan.Query;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A statement that writes the rows of a query. */
interface RowChange {
  /** The change that a command makes, if it writes rows. */
  static Optional<RowChange> of(Transaction transaction, Command command) {
    if (command instanceof Command.Insert insert) {
      return Optional.of(new Inserts(transaction, insert));
    } else if (command instanceof Command.Change change) {
      return Optional.of(new Updates(transaction, change));
    } else if (command instanceof Command.CreateTable create) {
      return create.query().map(query -> new CreateTableAs(transaction, create, query.text()));
    }
    return Optional.empty();
  }

  /** The first line of its EXPLAIN. */
  String title();

  /** Plans the query, and writes nothing. */
  Query plan(List<@Nullable Object> parameters);

  /**
   * Writes and commits, and gives the number of rows.
   *
   * @param drained sees the query after its last row
   */
  long run(List<@Nullable Object> parameters, Consumer<Query> drained);
}
