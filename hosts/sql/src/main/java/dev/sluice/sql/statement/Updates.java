package dev.sluice.sql.statement;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.sql.engine.QualifiedName;
import dev.sluice.sql.engine.Transaction;
import dev.sluice.sql.parser.Command;
import dev.sluice.sql.parser.ComposedQuery;
import dev.sluice.sql.parser.Quotes;
import dev.sluice.sql.plan.CatalogTable;
import dev.sluice.sql.plan.Query;
import dev.sluice.sql.plan.QueryPlanner;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * UPDATE and DELETE: a query for the new values and row ids, committed against the version that it
 * read, and run again on a conflict.
 *
 * <p>First attempts share the table's lock, and later ones hold it alone. So a statement loses to
 * this engine's other updates once at most, however many contend. Only inserts and other processes
 * can make it try again after that.
 */
final class Updates implements RowChange {
  private static final int MAX_ATTEMPTS = 100;
  private static final long LOCK_POLL_MILLIS = 50;
  private static final long MAX_PAUSE_NANOS = 50_000_000;

  private final Transaction transaction;
  private final Command.Change change;
  private final QualifiedName name;
  private final boolean deletes;

  Updates(Transaction transaction, Command.Change change) {
    this.transaction = transaction;
    this.change = change;
    name = transaction.namespace().resolveTable(change.table());
    deletes = change.assignments().isEmpty();
  }

  @Override
  public String title() {
    return (deletes ? "Delete from " : "Update ") + name;
  }

  @Override
  public Query plan(List<@Nullable Object> parameters) {
    Table table = transaction.table(change.table()).table();
    List<Column> targets = new ArrayList<>(selected(table.definition()));
    ComposedQuery query = new ComposedQuery().append("SELECT ");
    change.assignments().values().forEach(value -> query.append(value).append(", "));
    targets.stream()
        .skip(change.assignments().size())
        .forEach(kept -> query.append(Quotes.name(kept.name()) + ", "));
    targets.add(table.rowId());
    query
        .append(Quotes.name(QueryPlanner.ROW_ID) + " FROM ")
        .append(change.table().stream().map(Quotes::name).collect(Collectors.joining(".")));
    change.alias().ifPresent(alias -> query.append(" AS " + Quotes.name(alias)));
    change.where().ifPresent(condition -> query.append(" WHERE ").append(condition));
    try {
      return new Source(transaction, query.text(), parameters).planInto(targets);
    } catch (SluiceException e) {
      throw query.relocate(e);
    }
  }

  @Override
  public long run(List<@Nullable Object> parameters, Consumer<Query> drained) {
    ReadWriteLock locks = transaction.session().engine().updateLock(name);
    for (int attempt = 1; ; attempt++) {
      Lock lock = attempt == 1 ? locks.readLock() : locks.writeLock();
      acquire(lock);
      try {
        return attempt(parameters, drained);
      } catch (SluiceException e) {
        if (e.kind() != SluiceException.Kind.CONFLICT) {
          throw e;
        } else if (attempt == MAX_ATTEMPTS) {
          throw new SluiceException(
              e.kind(),
              "Other writes changed the same rows of "
                  + name
                  + " during each of "
                  + MAX_ATTEMPTS
                  + " attempts, so nothing was changed. Run the statement when they are fewer.",
              e);
        }
      } finally {
        lock.unlock();
      }
      transaction.release();
      transaction.execution().count("Retries", 1);
      long longest = Math.min(MAX_PAUSE_NANOS, (attempt - 1) * 2_000_000L);
      LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(longest + 1));
    }
  }

  private long attempt(List<@Nullable Object> parameters, Consumer<Query> drained) {
    CatalogTable target = transaction.table(change.table());
    Table table = target.table();
    try (Query query = plan(parameters);
        OpenWrite write =
            new OpenWrite(
                transaction,
                target.catalog(),
                table.definition(),
                scope -> deletes ? table.beginDelete() : table.beginUpdate())) {
      long rows = write.append(query, deletes ? batch -> batch : inTableOrder(table.definition()));
      drained.accept(query);
      if (rows > 0) {
        write.commit();
      }
      return rows;
    }
  }

  /** The assigned columns come first, so that parameters keep the statement's order. */
  private List<Column> selected(TableDefinition definition) {
    Set<Column> columns = new LinkedHashSet<>();
    change.assignments().keySet().forEach(column -> columns.add(Columns.find(definition, column)));
    if (!deletes) {
      columns.addAll(definition.columns());
    }
    return List.copyOf(columns);
  }

  private UnaryOperator<LoadedBatch> inTableOrder(TableDefinition definition) {
    List<Column> selected = selected(definition);
    List<Integer> order = new ArrayList<>();
    definition.columns().forEach(column -> order.add(selected.indexOf(column)));
    order.add(selected.size());
    return batch -> new LoadedBatch(batch.rowCount(), order.stream().map(batch::column).toList());
  }

  private void acquire(Lock lock) {
    try {
      while (!lock.tryLock(LOCK_POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        transaction.execution().checkCancelled();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SluiceException(
          SluiceException.Kind.CANCELLED, "The statement was interrupted.", e);
    }
  }
}
