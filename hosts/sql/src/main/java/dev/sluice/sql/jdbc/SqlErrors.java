package dev.sluice.sql.jdbc;

import dev.sluice.runtime.scan.RuntimeSettings;
import dev.sluice.spi.SluiceException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Failures as JDBC reports them. The cause of a statement's failure is its SluiceException. */
final class SqlErrors {
  private SqlErrors() {}

  static SQLException of(SluiceException failure) {
    String message = String.valueOf(failure.getMessage());
    return switch (failure.kind()) {
      case USER_ERROR -> new SQLSyntaxErrorException(message, "42000", failure);
      case NOT_FOUND -> new SQLSyntaxErrorException(message, "42704", failure);
      case ALREADY_EXISTS -> new SQLSyntaxErrorException(message, "42710", failure);
      case UNSUPPORTED -> new SQLFeatureNotSupportedException(message, "0A000", failure);
      case CONFLICT -> new SQLTransactionRollbackException(message, "40001", failure);
      case EXTERNAL -> new SQLTransientException(message, "58030", failure);
      case CORRUPT_DATA -> new SQLNonTransientException(message, "XX001", failure);
      case LIMIT_EXCEEDED ->
          message.contains(RuntimeSettings.QUERY_TIMEOUT.name())
              ? new SQLTimeoutException(message, "HYT00", failure)
              : new SQLNonTransientException(message, "54000", failure);
      case CANCELLED -> new SQLException(message, "57014", failure);
      case INTERNAL -> new SQLException(message, "XX000", failure);
    };
  }

  /** Runs some work of the engine, and translates its failure. */
  static <T> T translating(Supplier<T> work) throws SQLException {
    try {
      return work.get();
    } catch (SluiceException e) {
      throw of(e);
    }
  }

  static SQLException unsupported(String feature) {
    return new SQLFeatureNotSupportedException("Sluice does not support " + feature + ".", "0A000");
  }

  static SQLException readOnly() {
    return unsupported("changing a result: use UPDATE");
  }

  static void require(boolean supported, String feature) throws SQLException {
    if (!supported) {
      throw unsupported(feature);
    }
  }

  /** A call that is wrong in the object's present state. */
  static SQLException misuse(String message) {
    return new SQLNonTransientException(message, "HY010");
  }

  static SQLException conversion(String message, @Nullable Throwable cause) {
    return new SQLDataException(message, "22018", cause);
  }

  static int notNegative(int value, String what) throws SQLException {
    if (value < 0) {
      throw misuse("The " + what + " cannot be " + value + ". Give 0 or more.");
    }
    return value;
  }

  /** Checks a position that counts from 1, and gives its index. */
  static int index(int position, int count, String what) throws SQLException {
    if (position < 1 || position > count) {
      throw new SQLNonTransientException(
          "There is no "
              + what
              + " "
              + position
              + ". They count from 1, and there are "
              + count
              + ".",
          "07009");
    }
    return position - 1;
  }
}
