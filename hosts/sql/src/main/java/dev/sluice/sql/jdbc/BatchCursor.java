package dev.sluice.sql.jdbc;

import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Column;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A result's position in its batches. */
abstract class BatchCursor extends ForwardOnlyResultSet {
  private final @Nullable SluiceStatement statement;
  private final List<Column> columns;
  private final Supplier<Optional<LoadedBatch>> source;
  private final long maxRows;
  private final Vector[] vectors;
  private @Nullable Map<String, Integer> positions;
  private int batchRows;
  private int row = -1;
  private long rowsBefore;
  private boolean ended;
  private boolean wasNull;
  private volatile boolean closed;

  /** Takes the most rows to give, or 0 for all. */
  BatchCursor(
      @Nullable SluiceStatement statement,
      List<Column> columns,
      Supplier<Optional<LoadedBatch>> source,
      long maxRows) {
    this.statement = statement;
    this.columns = columns;
    this.source = source;
    this.maxRows = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    this.vectors = new Vector[columns.size()];
  }

  @Override
  public boolean next() throws SQLException {
    if (hasNext()) {
      row++;
      return true;
    }
    rowsBefore += batchRows;
    batchRows = 0;
    row = -1;
    return false;
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  @Override
  public int getRow() {
    return row < 0 ? 0 : StatementOptions.saturate(rowsBefore + row + 1);
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    return rowsBefore == 0 && row < 0 && hasNext();
  }

  @Override
  public boolean isFirst() {
    return getRow() == 1;
  }

  @Override
  public boolean isAfterLast() {
    return ended && rowsBefore > 0;
  }

  @Override
  public int findColumn(String label) throws SQLException {
    if (positions == null) {
      positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      for (int i = 0; i < columns.size(); i++) {
        positions.putIfAbsent(columns.get(i).name(), i + 1);
      }
    }
    Integer position = positions.get(label);
    if (position == null) {
      throw new SQLException(
          "The result has no column " + label + ". Use one of " + positions.keySet() + ".",
          "42703");
    }
    return position;
  }

  @Override
  public ResultSetMetaData getMetaData() {
    return new SluiceResultSetMetaData(columns);
  }

  @Override
  public @Nullable Statement getStatement() {
    return statement;
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    closed = true;
    if (statement != null) {
      statement.resultClosed(this);
    }
  }

  /** The current row's place in the vectors. */
  final int row() {
    return row;
  }

  /** A column's vector, or null if the current row's value is NULL. */
  final @Nullable Vector read(int column) throws SQLException {
    if (row < 0 || closed) {
      checkOpen();
      throw SqlErrors.misuse("The result is not on a row. Read values only after next() is true.");
    }
    Vector vector = vectors[SqlErrors.index(column, vectors.length, "column")];
    wasNull = vector.isNull(row);
    return wasNull ? null : vector;
  }

  /** Whether a row follows the current one, for which this may load a batch. */
  private boolean hasNext() throws SQLException {
    checkOpen();
    while (row + 1 >= batchRows && !ended) {
      rowsBefore += batchRows;
      batchRows = 0;
      row = -1;
      Optional<LoadedBatch> batch =
          rowsBefore < maxRows ? SqlErrors.translating(source) : Optional.empty();
      ended = batch.isEmpty();
      if (batch.isPresent()) {
        batch.get().columns().toArray(vectors);
        batchRows = (int) Math.min(batch.get().rowCount(), maxRows - rowsBefore);
      } else if (statement != null) {
        statement.endRun();
      }
    }
    return !ended;
  }

  private void checkOpen() throws SQLException {
    if (closed) {
      throw SqlErrors.misuse("The result is closed. Run the statement again.");
    }
  }
}
