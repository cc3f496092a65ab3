package dev.sluice.sql.jdbc;

import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Struct;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The parts of a connection that never vary: no transactions, no procedures, plain results. */
abstract class AutoCommitConnection extends PlainWrapper implements Connection {
  private static final String TRANSACTIONS = "transactions: each statement commits by itself";

  private final Properties clientInfo = new Properties();

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    throw SqlErrors.unsupported("stored procedures");
  }

  @Override
  public String nativeSQL(String sql) {
    return sql;
  }

  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    SqlErrors.require(autoCommit, TRANSACTIONS);
  }

  @Override
  public boolean getAutoCommit() {
    return true;
  }

  @Override
  public void commit() throws SQLException {
    throw SqlErrors.unsupported(TRANSACTIONS);
  }

  @Override
  public void rollback() throws SQLException {
    throw SqlErrors.unsupported(TRANSACTIONS);
  }

  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    SqlErrors.require(level == TRANSACTION_NONE, TRANSACTIONS);
  }

  @Override
  public int getTransactionIsolation() {
    return TRANSACTION_NONE;
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    return null;
  }

  @Override
  public void clearWarnings() {}

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    return createStatement(type, concurrency, getHoldability());
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    return prepareStatement(sql, type, concurrency, getHoldability());
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    throw SqlErrors.unsupported("stored procedures");
  }

  @Override
  public Map<String, Class<?>> getTypeMap() {
    return Map.of();
  }

  @Override
  public void setTypeMap(Map<String, Class<?>> types) throws SQLException {
    SqlErrors.require(types.isEmpty(), "type maps");
  }

  @Override
  public void setHoldability(int holdability) throws SQLException {
    SqlErrors.require(holdability == getHoldability(), "closing results at a commit");
  }

  @Override
  public int getHoldability() {
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    throw SqlErrors.unsupported(TRANSACTIONS);
  }

  @Override
  public Savepoint setSavepoint(String savepoint) throws SQLException {
    throw SqlErrors.unsupported(TRANSACTIONS);
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    throw SqlErrors.unsupported(TRANSACTIONS);
  }

  @Override
  public void releaseSavepoint(Savepoint savepoint) throws SQLException {
    throw SqlErrors.unsupported(TRANSACTIONS);
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    checkResultKind(type, concurrency);
    return createStatement();
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    checkResultKind(type, concurrency);
    return prepareStatement(sql);
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    throw SqlErrors.unsupported("stored procedures");
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
    return prepareStatement(sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] keyColumns) throws SQLException {
    throw SqlErrors.unsupported("generated keys");
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] keyColumns) throws SQLException {
    throw SqlErrors.unsupported("generated keys");
  }

  @Override
  public Clob createClob() throws SQLException {
    throw SqlErrors.unsupported("createClob");
  }

  @Override
  public Blob createBlob() throws SQLException {
    throw SqlErrors.unsupported("createBlob");
  }

  @Override
  public NClob createNClob() throws SQLException {
    throw SqlErrors.unsupported("createNClob");
  }

  @Override
  public SQLXML createSQLXML() throws SQLException {
    throw SqlErrors.unsupported("createSQLXML");
  }

  @Override
  public void setClientInfo(String name, String value) {
    clientInfo.compute(name, (key, old) -> value);
  }

  @Override
  public void setClientInfo(Properties properties) {
    clientInfo.clear();
    clientInfo.putAll(properties);
  }

  @Override
  public @Nullable String getClientInfo(String name) {
    return clientInfo.getProperty(name);
  }

  @Override
  public Properties getClientInfo() {
    return (Properties) clientInfo.clone();
  }

  @Override
  public Array createArrayOf(String typeName, Object[] values) throws SQLException {
    throw SqlErrors.unsupported("nested parameters");
  }

  @Override
  public Struct createStruct(String typeName, Object[] values) throws SQLException {
    throw SqlErrors.unsupported("nested parameters");
  }

  @Override
  public void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
    throw SqlErrors.unsupported("a network timeout: set query_timeout instead");
  }

  @Override
  public int getNetworkTimeout() {
    return 0;
  }

  private static void checkResultKind(int type, int concurrency) throws SQLException {
    SqlErrors.require(type == ResultSet.TYPE_FORWARD_ONLY, "scrolling a result");
    SqlErrors.require(concurrency == ResultSet.CONCUR_READ_ONLY, "changing a result");
  }
}
