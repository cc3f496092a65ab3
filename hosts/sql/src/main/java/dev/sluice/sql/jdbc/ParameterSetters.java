package dev.sluice.sql.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** Sends every typed setter to {@link #setObject(int, Object)}, or refuses it. */
abstract class ParameterSetters extends SluiceStatement implements PreparedStatement {
  ParameterSetters(SluiceConnection connection) {
    super(connection);
  }

  @Override
  public abstract void setObject(int index, @Nullable Object value) throws SQLException;

  @Override
  public void setNull(int index, int sqlType) throws SQLException {
    setObject(index, null);
  }

  @Override
  public void setBoolean(int index, boolean value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setByte(int index, byte value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setShort(int index, short value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setInt(int index, int value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setLong(int index, long value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setFloat(int index, float value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDouble(int index, double value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBigDecimal(int index, BigDecimal value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setString(int index, String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBytes(int index, byte[] value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDate(int index, Date value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setTime(int index, Time value) throws SQLException {
    throw SqlErrors.unsupported("setTime");
  }

  @Override
  public void setTimestamp(int index, Timestamp value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setAsciiStream(int index, InputStream value, int length) throws SQLException {
    throw SqlErrors.unsupported("setAsciiStream");
  }

  @Deprecated
  @Override
  public void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
    throw SqlErrors.unsupported("setUnicodeStream");
  }

  @Override
  public void setBinaryStream(int index, InputStream value, int length) throws SQLException {
    throw SqlErrors.unsupported("setBinaryStream");
  }

  @Override
  public void setCharacterStream(int index, Reader value, int length) throws SQLException {
    throw SqlErrors.unsupported("setCharacterStream");
  }

  @Override
  public void setRef(int index, Ref value) throws SQLException {
    throw SqlErrors.unsupported("setRef");
  }

  @Override
  public void setBlob(int index, Blob value) throws SQLException {
    throw SqlErrors.unsupported("setBlob");
  }

  @Override
  public void setClob(int index, Clob value) throws SQLException {
    throw SqlErrors.unsupported("setClob");
  }

  @Override
  public void setArray(int index, Array value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDate(int index, Date value, Calendar calendar) throws SQLException {
    setObject(index, JdbcValues.inZone(value, calendar));
  }

  @Override
  public void setTime(int index, Time value, Calendar calendar) throws SQLException {
    throw SqlErrors.unsupported("setTime");
  }

  @Override
  public void setTimestamp(int index, Timestamp value, Calendar calendar) throws SQLException {
    setObject(index, JdbcValues.inZone(value, calendar));
  }

  @Override
  public void setNull(int index, int sqlType, String typeName) throws SQLException {
    setObject(index, null);
  }

  @Override
  public void setURL(int index, URL value) throws SQLException {
    throw SqlErrors.unsupported("setURL");
  }

  @Override
  public void setRowId(int index, RowId value) throws SQLException {
    throw SqlErrors.unsupported("setRowId");
  }

  @Override
  public void setNString(int index, String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setNCharacterStream(int index, Reader value, long length) throws SQLException {
    throw SqlErrors.unsupported("setNCharacterStream");
  }

  @Override
  public void setNClob(int index, NClob value) throws SQLException {
    throw SqlErrors.unsupported("setNClob");
  }

  @Override
  public void setClob(int index, Reader value, long length) throws SQLException {
    throw SqlErrors.unsupported("setClob");
  }

  @Override
  public void setBlob(int index, InputStream value, long length) throws SQLException {
    throw SqlErrors.unsupported("setBlob");
  }

  @Override
  public void setNClob(int index, Reader value, long length) throws SQLException {
    throw SqlErrors.unsupported("setNClob");
  }

  @Override
  public void setSQLXML(int index, SQLXML value) throws SQLException {
    throw SqlErrors.unsupported("setSQLXML");
  }

  @Override
  public void setAsciiStream(int index, InputStream value, long length) throws SQLException {
    throw SqlErrors.unsupported("setAsciiStream");
  }

  @Override
  public void setBinaryStream(int index, InputStream value, long length) throws SQLException {
    throw SqlErrors.unsupported("setBinaryStream");
  }

  @Override
  public void setCharacterStream(int index, Reader value, long length) throws SQLException {
    throw SqlErrors.unsupported("setCharacterStream");
  }

  @Override
  public void setAsciiStream(int index, InputStream value) throws SQLException {
    throw SqlErrors.unsupported("setAsciiStream");
  }

  @Override
  public void setBinaryStream(int index, InputStream value) throws SQLException {
    throw SqlErrors.unsupported("setBinaryStream");
  }

  @Override
  public void setCharacterStream(int index, Reader value) throws SQLException {
    throw SqlErrors.unsupported("setCharacterStream");
  }

  @Override
  public void setNCharacterStream(int index, Reader value) throws SQLException {
    throw SqlErrors.unsupported("setNCharacterStream");
  }

  @Override
  public void setClob(int index, Reader value) throws SQLException {
    throw SqlErrors.unsupported("setClob");
  }

  @Override
  public void setBlob(int index, InputStream value) throws SQLException {
    throw SqlErrors.unsupported("setBlob");
  }

  @Override
  public void setNClob(int index, Reader value) throws SQLException {
    throw SqlErrors.unsupported("setNClob");
  }
}
