package dev.sluice.sql.jdbc;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.text.JsonValues;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The getters. Numbers that need no conversion come straight from their arrays. */
final class SluiceResultSet extends BatchCursor {
  SluiceResultSet(
      @Nullable SluiceStatement statement,
      List<Column> columns,
      Supplier<Optional<LoadedBatch>> source,
      long maxRows) {
    super(statement, columns, source, maxRows);
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    Vector vector = read(column);
    return vector == null ? null : JdbcValues.object(vector.type(), vector.get(row()));
  }

  @Override
  public @Nullable Object getObject(int column, Map<String, Class<?>> types) throws SQLException {
    return getObject(column);
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    Vector vector = read(column);
    return vector == null
        ? null
        : JdbcValues.convert(vector.type(), requireNonNull(vector.get(row())), type);
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    Vector vector = read(column);
    return vector == null
        ? null
        : JsonValues.text(vector.type(), requireNonNull(vector.get(row())));
  }

  @Override
  public @Nullable String getNString(int column) throws SQLException {
    return getString(column);
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    return Objects.requireNonNullElse(getObject(column, Boolean.class), false);
  }

  @Override
  public byte getByte(int column) throws SQLException {
    return Objects.requireNonNullElse(getObject(column, Byte.class), (byte) 0);
  }

  @Override
  public short getShort(int column) throws SQLException {
    return Objects.requireNonNullElse(getObject(column, Short.class), (short) 0);
  }

  @Override
  public int getInt(int column) throws SQLException {
    long value = getLong(column);
    return value == (int) value
        ? (int) value
        : JdbcValues.convert(Type.BIGINT, value, Integer.class);
  }

  @Override
  public long getLong(int column) throws SQLException {
    if (read(column) instanceof LongVector longs && longs.type().isInteger()) {
      return longs.values()[row()];
    }
    return Objects.requireNonNullElse(getObject(column, Long.class), 0L);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    return (float) getDouble(column);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    if (read(column) instanceof DoubleVector doubles) {
      return doubles.values()[row()];
    }
    return Objects.requireNonNullElse(getObject(column, Double.class), 0.0);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    return getObject(column, BigDecimal.class);
  }

  @Deprecated
  @Override
  public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    BigDecimal value = getBigDecimal(column);
    return value == null ? null : value.setScale(scale, RoundingMode.HALF_UP);
  }

  @Override
  public byte @Nullable [] getBytes(int column) throws SQLException {
    return getObject(column, byte[].class);
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    return getObject(column, Date.class);
  }

  @Override
  public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
    LocalDate date = getObject(column, LocalDate.class);
    return date == null || calendar == null
        ? getDate(column)
        : new Date(date.atStartOfDay(calendar.getTimeZone().toZoneId()).toInstant().toEpochMilli());
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return getObject(column, Timestamp.class);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar)
      throws SQLException {
    Vector vector = read(column);
    if (vector == null || calendar == null || vector.type().kind() == Type.Kind.INSTANT) {
      return getTimestamp(column);
    }
    LocalDateTime time = requireNonNull(getObject(column, LocalDateTime.class));
    return Timestamp.from(time.atZone(calendar.getTimeZone().toZoneId()).toInstant());
  }

  @Override
  public @Nullable Array getArray(int column) throws SQLException {
    return getObject(column, Array.class);
  }

  @Override
  public @Nullable InputStream getBinaryStream(int column) throws SQLException {
    byte[] bytes = getBytes(column);
    return bytes == null ? null : new ByteArrayInputStream(bytes);
  }

  @Override
  public @Nullable InputStream getAsciiStream(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : new ByteArrayInputStream(text.getBytes(StandardCharsets.US_ASCII));
  }

  @Override
  public @Nullable Reader getCharacterStream(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : new StringReader(text);
  }

  @Override
  public @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return getCharacterStream(column);
  }
}
