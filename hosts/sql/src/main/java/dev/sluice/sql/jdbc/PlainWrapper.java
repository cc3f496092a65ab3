package dev.sluice.sql.jdbc;

import java.sql.SQLException;
import java.sql.Wrapper;

/** A JDBC object that wraps nothing but itself. */
abstract class PlainWrapper implements Wrapper {
  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    SqlErrors.require(isWrapperFor(type), "unwrapping this as " + type.getName());
    return type.cast(this);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }
}
