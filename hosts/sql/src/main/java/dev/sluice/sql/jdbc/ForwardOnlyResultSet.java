package dev.sluice.sql.jdbc;

import java.io.InputStream;
import java.net.URL;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Time;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** Refuses scrolling, and the kinds of value that no Sluice type has. */
abstract class ForwardOnlyResultSet extends LabelledResultSet {
  private int fetchSize;

  @Override
  public Time getTime(int column) throws SQLException {
    throw SqlErrors.unsupported("getTime");
  }

  @Deprecated
  @Override
  public InputStream getUnicodeStream(int column) throws SQLException {
    throw SqlErrors.unsupported("getUnicodeStream");
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    return null;
  }

  @Override
  public void clearWarnings() {}

  @Override
  public String getCursorName() throws SQLException {
    throw SqlErrors.unsupported("named cursors");
  }

  @Override
  public boolean isLast() throws SQLException {
    throw SqlErrors.unsupported("scrolling a result");
  }

  @Override
  public void beforeFirst() throws SQLException {
    throw SqlErrors.unsupported("scrolling a result");
  }

  @Override
  public void afterLast() throws SQLException {
    throw SqlErrors.unsupported("scrolling a result");
  }

  @Override
  public boolean first() throws SQLException {
    throw SqlErrors.unsupported("scrolling a result");
  }

  @Override
  public boolean last() throws SQLException {
    throw SqlErrors.unsupported("scrolling a result");
  }

  @Override
  public boolean absolute(int rows) throws SQLException {
    throw SqlErrors.unsupported("scrolling a result");
  }

  @Override
  public boolean relative(int rows) throws SQLException {
    throw SqlErrors.unsupported("scrolling a result");
  }

  @Override
  public boolean previous() throws SQLException {
    throw SqlErrors.unsupported("scrolling a result");
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    SqlErrors.require(direction == FETCH_FORWARD, "scrolling a result");
  }

  @Override
  public int getFetchDirection() {
    return FETCH_FORWARD;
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
  public int getType() {
    return TYPE_FORWARD_ONLY;
  }

  @Override
  public Ref getRef(int column) throws SQLException {
    throw SqlErrors.unsupported("getRef");
  }

  @Override
  public Blob getBlob(int column) throws SQLException {
    throw SqlErrors.unsupported("getBlob");
  }

  @Override
  public Clob getClob(int column) throws SQLException {
    throw SqlErrors.unsupported("getClob");
  }

  @Override
  public Time getTime(int column, Calendar calendar) throws SQLException {
    throw SqlErrors.unsupported("getTime");
  }

  @Override
  public URL getURL(int column) throws SQLException {
    throw SqlErrors.unsupported("getURL");
  }

  @Override
  public RowId getRowId(int column) throws SQLException {
    throw SqlErrors.unsupported("getRowId");
  }

  @Override
  public int getHoldability() {
    return HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public NClob getNClob(int column) throws SQLException {
    throw SqlErrors.unsupported("getNClob");
  }

  @Override
  public SQLXML getSQLXML(int column) throws SQLException {
    throw SqlErrors.unsupported("getSQLXML");
  }
}
