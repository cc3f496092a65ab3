package dev.sluice.sql.jdbc;

import dev.sluice.spi.SluiceException;
import dev.sluice.sql.parser.Command;
import dev.sluice.sql.parser.CommandParser;
import dev.sluice.sql.parser.Lexer;
import dev.sluice.sql.parser.ParsedStatement;
import dev.sluice.sql.statement.Run;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that was parsed once, with values for its {@code ?} marks. */
final class SluicePreparedStatement extends ParameterSetters {
  private final ParsedStatement statement;
  private final @Nullable Object[] values;
  private final BitSet given = new BitSet();
  private final List<List<@Nullable Object>> batch = new ArrayList<>();

  SluicePreparedStatement(SluiceConnection connection, String sql) throws SQLException {
    super(connection);
    statement = SqlErrors.translating(() -> CommandParser.parse(sql));
    values = new Object[Lexer.parameterCount(sql)];
  }

  @Override
  public void setObject(int index, @Nullable Object value) throws SQLException {
    int at = SqlErrors.index(index, values.length, "parameter");
    values[at] = value == null ? null : JdbcValues.parameter(value);
    given.set(at);
  }

  @Override
  public void setObject(int index, @Nullable Object value, int sqlType) throws SQLException {
    setObject(index, value == null ? null : JdbcValues.parameter(value, sqlType));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int sqlType, int scale)
      throws SQLException {
    setObject(index, value, sqlType);
    if (values[index - 1] instanceof BigDecimal decimal) {
      values[index - 1] = decimal.setScale(scale, RoundingMode.HALF_UP);
    }
  }

  @Override
  public void clearParameters() {
    given.clear();
  }

  @Override
  public boolean execute() throws SQLException {
    return execute(statement, parameters());
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return query(statement, parameters());
  }

  @Override
  public int executeUpdate() throws SQLException {
    return saturate(executeLargeUpdate());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return update(statement, parameters());
  }

  @Override
  public void addBatch() throws SQLException {
    batch.add(parameters());
  }

  @Override
  public void clearBatch() {
    batch.clear();
  }

  /** A batch of INSERTs is one write: all of it commits, or none. */
  @Override
  public long[] executeLargeBatch() throws SQLException {
    List<List<@Nullable Object>> lists = List.copyOf(batch);
    clearBatch();
    if (lists.isEmpty() || !(statement.command() instanceof Command.Insert)) {
      return updateEach(lists.stream().<Update>map(list -> () -> update(statement, list)).toList());
    }
    Run run = begin(statement);
    try {
      return run.insertAll(lists);
    } catch (SluiceException e) {
      throw batchFailure(SqlErrors.of(e), new long[0]);
    } finally {
      endRun();
    }
  }

  /** A result's types may depend on the parameters, so they are known only once it has run. */
  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    ResultSet result = getResultSet();
    return result == null ? null : result.getMetaData();
  }

  @Override
  public ParameterMetaData getParameterMetaData() {
    return new UntypedParameters(values.length);
  }

  @Override
  ParsedStatement parseText(String sql) throws SQLException {
    throw SqlErrors.misuse(
        "A prepared statement has its SQL already. Call the method without any.");
  }

  private List<@Nullable Object> parameters() throws SQLException {
    int missing = given.nextClearBit(0);
    if (missing < values.length) {
      throw new SQLException(
          "Parameter " + (missing + 1) + " has no value. Set it, or call setNull.", "07001");
    }
    return Arrays.asList(values.clone());
  }
}
