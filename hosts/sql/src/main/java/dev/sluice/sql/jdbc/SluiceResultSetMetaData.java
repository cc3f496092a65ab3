package dev.sluice.sql.jdbc;

import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/** The labels and types of a result. Which table a column came from is not tracked. */
final class SluiceResultSetMetaData extends PlainWrapper implements ResultSetMetaData {
  /** Clients allocate the width that they are told, so one without a bound gets a modest one. */
  private static final int WIDEST = 255;

  private final List<Column> columns;

  SluiceResultSetMetaData(List<Column> columns) {
    this.columns = columns;
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return column(column).name();
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    return getColumnLabel(column);
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return type(column).code();
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return JdbcType.name(column(column).type());
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return type(column).javaClass().getName();
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return type(column).precision();
  }

  @Override
  public int getScale(int column) throws SQLException {
    return type(column).scale();
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    int precision = getPrecision(column);
    return switch (column(column).type().kind()) {
      case BOOLEAN -> "false".length();
      case TINYINT, SMALLINT, INT, BIGINT -> precision + "-".length();
      case DECIMAL -> precision + "-0.".length();
      case FLOAT, DOUBLE -> precision + "-.E-308".length();
      default -> precision == 0 || precision == Type.UNBOUNDED ? WIDEST : precision;
    };
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return column(column).nullable() ? columnNullable : columnNoNulls;
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    return type(column).isNumber();
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    return column(column).type().isString();
  }

  @Override
  public boolean isSearchable(int column) {
    return true;
  }

  @Override
  public boolean isAutoIncrement(int column) {
    return false;
  }

  @Override
  public boolean isCurrency(int column) {
    return false;
  }

  @Override
  public boolean isReadOnly(int column) {
    return true;
  }

  @Override
  public boolean isWritable(int column) {
    return false;
  }

  @Override
  public boolean isDefinitelyWritable(int column) {
    return false;
  }

  @Override
  public String getCatalogName(int column) {
    return "";
  }

  @Override
  public String getSchemaName(int column) {
    return "";
  }

  @Override
  public String getTableName(int column) {
    return "";
  }

  private Column column(int position) throws SQLException {
    return columns.get(SqlErrors.index(position, columns.size(), "column"));
  }

  private JdbcType type(int position) throws SQLException {
    return JdbcType.of(column(position).type());
  }
}
