package dev.sluice.sql.statement;

import dev.sluice.runtime.profile.Profile;
import dev.sluice.runtime.scan.RuntimeSettings;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.engine.Session;
import dev.sluice.sql.engine.Transaction;
import dev.sluice.sql.parser.Command;
import dev.sluice.sql.parser.ParsedStatement;
import dev.sluice.sql.plan.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a statement: {@link #begin}, {@link #execute}, any number of {@link #next}, and {@link
 * #close}. Any thread may cancel or close it. It lets go of its catalogs at a failure and at the
 * end of its rows, and every failure is a {@link SluiceException}.
 */
public final class Run implements AutoCloseable {
  private final Command command;
  private final Transaction transaction;
  private final Supervisor supervisor;
  private @Nullable Query rows;
  private Optional<LoadedBatch> first = Optional.empty();
  private List<Column> columns = List.of();
  private long updateCount;
  private boolean exhausted;

  private Run(Command command, Transaction transaction) {
    this.command = command;
    this.transaction = transaction;
    this.supervisor = new Supervisor(transaction, command.writes(), this::finish);
  }

  /** Checks the hints and starts the clock of {@code query_timeout}. */
  public static Run begin(Session session, ParsedStatement statement) {
    Transaction transaction = session.begin(statement.hints());
    statement.warnings().forEach(transaction.execution()::warn);
    return new Run(statement.command(), transaction);
  }

  /** Runs a command that takes no parameters and gives few rows, and returns those. */
  public static List<List<@Nullable Object>> rows(Session session, Command command) {
    try (Run run = begin(session, new ParsedStatement(command, Map.of(), Set.of()))) {
      run.execute(List.of());
      List<List<@Nullable Object>> all = new ArrayList<>();
      for (Optional<LoadedBatch> batch = run.next(); batch.isPresent(); batch = run.next()) {
        IntStream.range(0, batch.get().rowCount()).mapToObj(batch.get()::row).forEach(all::add);
      }
      return all;
    }
  }

  /**
   * Runs a command to its end, or a query up to its first rows, as {@link #executeOnHelper} does.
   * Changing threads would cost a point lookup a good part of its time, so one kind stays on the
   * calling thread: a query with a cached plan and no timeout, whose catalogs are all on this
   * machine.
   *
   * @param parameters NULL or objects of the classes that {@link Type.Kind} names
   */
  public void execute(List<@Nullable Object> parameters) {
    if (!(command instanceof Command.Query query)
        || transaction.execution().settings().get(RuntimeSettings.QUERY_TIMEOUT) > 0) {
      executeOnHelper(parameters);
      return;
    }
    Source source = supervisor.run(() -> new Source(transaction, query.text(), parameters));
    if (supervisor.run(source::isLocalAndPlanned)) {
      supervisor.run(() -> start(source.plan()));
    } else {
      supervisor.runOnHelper(() -> start(source.plan()));
    }
  }

  /** Runs a command on another thread, so that a cancel frees the caller from any plugin. */
  public void executeOnHelper(List<@Nullable Object> parameters) {
    supervisor.runOnHelper(
        () -> command.givesRows() ? start(open(parameters)) : complete(parameters));
  }

  /** Runs an INSERT for each list of parameters, as one write, and gives each one's rows. */
  public long[] insertAll(List<List<@Nullable Object>> parameterLists) {
    return supervisor.runOnHelper(
        () -> {
          long[] counts = new Inserts(transaction, (Command.Insert) command).run(parameterLists);
          finish();
          return counts;
        });
  }

  /** The result's columns: none unless the statement gives rows. */
  public List<Column> columns() {
    return columns;
  }

  /** The number of rows written, or 0. */
  public long updateCount() {
    return updateCount;
  }

  /** The next rows, which the caller owns, or nothing at the end. */
  public Optional<LoadedBatch> next() {
    return supervisor.run(
        () -> {
          Optional<LoadedBatch> batch = first.isPresent() ? first : read();
          first = Optional.empty();
          return batch;
        });
  }

  public List<String> warnings() {
    return transaction.execution().warnings();
  }

  /** The counters, which are live while the statement runs. */
  public Profile profile() {
    return transaction.execution().profile();
  }

  /** Stops the statement. The thread that runs it, or next asks for rows, gets the failure. */
  public void cancel() {
    transaction.execution().cancel();
  }

  @Override
  public void close() {
    supervisor.close();
  }

  private Query start(Query opened) {
    rows = opened;
    columns = opened.columns();
    first = read();
    return opened;
  }

  private long complete(List<@Nullable Object> parameters) {
    updateCount = update(parameters);
    exhausted = true;
    finish();
    return updateCount;
  }

  private Query open(List<@Nullable Object> parameters) {
    if (command instanceof Command.Query query) {
      return new Source(transaction, query.text(), parameters).plan();
    } else if (command instanceof Command.Explain explain) {
      return Explanations.of(transaction, explain, parameters);
    }
    return new Listings(transaction).show((Command.Show) command);
  }

  private long update(List<@Nullable Object> parameters) {
    Optional<RowChange> change = RowChange.of(transaction, command);
    if (change.isPresent()) {
      return change.get().run(parameters, query -> {});
    }
    new Definitions(transaction).run(command);
    return 0;
  }

  private Optional<LoadedBatch> read() {
    if (exhausted) {
      return Optional.empty();
    }
    transaction.execution().checkCancelled();
    if (rows == null) {
      throw SluiceException.userError("The statement has failed or was closed. Run it again.");
    }
    Optional<LoadedBatch> batch = rows.next();
    if (batch.isEmpty()) {
      exhausted = true;
      finish();
    }
    return batch;
  }

  private void finish() {
    first = Optional.empty();
    try (Transaction held = transaction;
        Query open = rows) {
      rows = null;
    }
  }
}
