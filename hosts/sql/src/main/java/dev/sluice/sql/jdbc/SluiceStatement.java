package dev.sluice.sql.jdbc;

import dev.sluice.runtime.scan.RuntimeSettings;
import dev.sluice.spi.SluiceException;
import dev.sluice.sql.engine.Session;
import dev.sluice.sql.parser.CommandParser;
import dev.sluice.sql.parser.ParsedStatement;
import dev.sluice.sql.statement.Run;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs one statement at a time. Another thread may cancel or close it. */
class SluiceStatement extends StatementOptions {
  /** One statement of a batch. */
  interface Update {
    long run() throws SQLException;
  }

  private final SluiceConnection connection;
  private final List<Update> batch = new ArrayList<>();
  private volatile @Nullable Run run;
  private volatile @Nullable SluiceResultSet result;
  private volatile boolean closed;
  private long updateCount = -1;
  private int warningsCleared;

  SluiceStatement(SluiceConnection connection) {
    this.connection = connection;
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return execute(parseText(sql), List.of());
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    return query(parseText(sql), List.of());
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return update(parseText(sql), List.of());
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    ParsedStatement statement = parseText(sql);
    batch.add(() -> update(statement, List.of()));
  }

  @Override
  public void clearBatch() {
    batch.clear();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    try {
      return updateEach(batch);
    } finally {
      clearBatch();
    }
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    checkOpen();
    return result;
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    checkOpen();
    return updateCount;
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    checkOpen();
    discardResult();
    return false;
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    Run last = run;
    List<String> messages = last == null ? List.of() : last.warnings();
    SQLWarning chain = null;
    for (int i = messages.size() - 1; i >= warningsCleared; i--) {
      SQLWarning warning = new SQLWarning(messages.get(i), "01000");
      warning.setNextWarning(chain);
      chain = warning;
    }
    return chain;
  }

  @Override
  public void clearWarnings() {
    Run last = run;
    warningsCleared = last == null ? 0 : last.warnings().size();
  }

  @Override
  public void cancel() {
    Run current = run;
    if (current != null) {
      current.cancel();
    }
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public boolean isClosed() {
    return closed || connection.isClosed();
  }

  @Override
  public void close() {
    closed = true;
    discardResult();
  }

  /** Parses the SQL given to one of the methods that take text. */
  ParsedStatement parseText(String sql) throws SQLException {
    return SqlErrors.translating(() -> CommandParser.parse(sql));
  }

  final boolean execute(ParsedStatement statement, List<@Nullable Object> parameters)
      throws SQLException {
    Run started = begin(statement);
    boolean givesRows = statement.command().givesRows();
    try {
      started.execute(parameters);
      if (givesRows) {
        result = new SluiceResultSet(this, started.columns(), started::next, getLargeMaxRows());
      } else {
        updateCount = started.updateCount();
      }
      return givesRows;
    } catch (SluiceException e) {
      throw SqlErrors.of(e);
    } finally {
      if (result == null) {
        endRun();
      }
    }
  }

  final ResultSet query(ParsedStatement statement, List<@Nullable Object> parameters)
      throws SQLException {
    if (!statement.command().givesRows()) {
      throw SqlErrors.misuse("The statement gives no rows. Call execute or executeUpdate instead.");
    }
    execute(statement, parameters);
    SluiceResultSet rows = result;
    if (rows == null) {
      throw SqlErrors.misuse("The statement was closed while it ran.");
    }
    return rows;
  }

  final long update(ParsedStatement statement, List<@Nullable Object> parameters)
      throws SQLException {
    if (statement.command().givesRows()) {
      throw SqlErrors.misuse("The statement gives rows. Call execute or executeQuery instead.");
    }
    execute(statement, parameters);
    return updateCount;
  }

  /** Runs a batch in order, and stops at its first failure. */
  static long[] updateEach(List<Update> updates) throws SQLException {
    long[] counts = new long[updates.size()];
    for (int i = 0; i < counts.length; i++) {
      try {
        counts[i] = updates.get(i).run();
      } catch (SQLException e) {
        throw batchFailure(e, Arrays.copyOf(counts, i));
      }
    }
    return counts;
  }

  static SQLException batchFailure(SQLException cause, long[] done) {
    return new BatchUpdateException(cause.getMessage(), cause.getSQLState(), 0, done, cause);
  }

  /** Ends the last run and begins the next, which the caller ends unless it leaves a result. */
  final Run begin(ParsedStatement statement) throws SQLException {
    checkOpen();
    discardResult();
    if (connection.isReadOnly() && statement.command().writes()) {
      throw new SQLException(
          "The connection is read-only. Call setReadOnly(false) before this statement.", "25006");
    }
    Session session = connection.session();
    Run started = SqlErrors.translating(() -> Run.begin(session, withTimeout(statement)));
    warningsCleared = 0;
    run = started;
    connection.track(this, true);
    return started;
  }

  /** Frees what the run holds. Its warnings stay readable. */
  final void endRun() {
    Run last = run;
    if (last != null) {
      last.close();
      connection.track(this, false);
    }
  }

  final void resultClosed(BatchCursor closing) {
    if (closing == result) {
      endRun();
      closed |= isCloseOnCompletion();
    }
  }

  final void checkOpen() throws SQLException {
    connection.session();
    if (closed) {
      throw SqlErrors.misuse("The statement is closed. Create another.");
    }
  }

  private ParsedStatement withTimeout(ParsedStatement statement) {
    if (getQueryTimeout() == 0) {
      return statement;
    }
    Map<String, String> hints = new HashMap<>(statement.hints());
    hints.putIfAbsent(RuntimeSettings.QUERY_TIMEOUT.name(), String.valueOf(getQueryTimeout()));
    return new ParsedStatement(statement.command(), hints, statement.warnings());
  }

  private void discardResult() {
    SluiceResultSet last = result;
    result = null;
    updateCount = -1;
    if (last != null) {
      last.close();
    }
    endRun();
  }
}
