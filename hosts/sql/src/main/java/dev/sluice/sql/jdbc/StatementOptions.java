package dev.sluice.sql.jdbc;

import com.google.common.primitives.Ints;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;

/** A statement's options, and the overloads that come down to another method. */
abstract class StatementOptions extends PlainWrapper implements Statement {
  private long maxRows;
  private int fetchSize;
  private int timeoutSeconds;
  private boolean poolable;
  private boolean closeOnCompletion;

  @Override
  public int getMaxFieldSize() {
    return 0;
  }

  @Override
  public void setMaxFieldSize(int bytes) throws SQLException {
    SqlErrors.require(bytes == 0, "cutting values short");
  }

  @Override
  public int getMaxRows() {
    return saturate(maxRows);
  }

  @Override
  public void setMaxRows(int rows) throws SQLException {
    setLargeMaxRows(rows);
  }

  @Override
  public long getLargeMaxRows() {
    return maxRows;
  }

  @Override
  public void setLargeMaxRows(long rows) throws SQLException {
    SqlErrors.notNegative(saturate(rows), "row limit");
    maxRows = rows;
  }

  @Override
  public void setEscapeProcessing(boolean enable) {}

  @Override
  public int getQueryTimeout() {
    return timeoutSeconds;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    timeoutSeconds = SqlErrors.notNegative(seconds, "timeout");
  }

  @Override
  public void setCursorName(String name) {}

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    SqlErrors.require(direction == ResultSet.FETCH_FORWARD, "scrolling a result");
  }

  @Override
  public int getFetchDirection() {
    return ResultSet.FETCH_FORWARD;
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    fetchSize = SqlErrors.notNegative(rows, "fetch size");
  }

  @Override
  public int getFetchSize() {
    return fetchSize;
  }

  @Override
  public int getResultSetConcurrency() {
    return ResultSet.CONCUR_READ_ONLY;
  }

  @Override
  public int getResultSetType() {
    return ResultSet.TYPE_FORWARD_ONLY;
  }

  @Override
  public int getResultSetHoldability() {
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public void setPoolable(boolean value) {
    poolable = value;
  }

  @Override
  public boolean isPoolable() {
    return poolable;
  }

  @Override
  public void closeOnCompletion() {
    closeOnCompletion = true;
  }

  @Override
  public boolean isCloseOnCompletion() {
    return closeOnCompletion;
  }

  @Override
  public ResultSet getGeneratedKeys() {
    return new Listing("KEY").result();
  }

  @Override
  public int getUpdateCount() throws SQLException {
    return saturate(getLargeUpdateCount());
  }

  @Override
  public boolean getMoreResults(int current) throws SQLException {
    SqlErrors.require(current != KEEP_CURRENT_RESULT, "several open results of a statement");
    return getMoreResults();
  }

  @Override
  public int[] executeBatch() throws SQLException {
    return Arrays.stream(executeLargeBatch()).mapToInt(StatementOptions::saturate).toArray();
  }

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return saturate(executeLargeUpdate(sql));
  }

  @Override
  public int executeUpdate(String sql, int generatedKeys) throws SQLException {
    return executeUpdate(sql);
  }

  @Override
  public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
    throw SqlErrors.unsupported("generated keys");
  }

  @Override
  public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
    throw SqlErrors.unsupported("generated keys");
  }

  @Override
  public boolean execute(String sql, int generatedKeys) throws SQLException {
    return execute(sql);
  }

  @Override
  public boolean execute(String sql, int[] keyColumns) throws SQLException {
    throw SqlErrors.unsupported("generated keys");
  }

  @Override
  public boolean execute(String sql, String[] keyColumns) throws SQLException {
    throw SqlErrors.unsupported("generated keys");
  }

  static int saturate(long count) {
    return Ints.saturatedCast(count);
  }
}
