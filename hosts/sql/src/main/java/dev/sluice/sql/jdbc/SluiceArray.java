package dev.sluice.sql.jdbc;

import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.text.JsonValues;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** An array value. Its text is its JSON. */
record SluiceArray(Type type, List<?> elements) implements Array {
  @Override
  public String getBaseTypeName() {
    return JdbcType.name(type.child(0));
  }

  @Override
  public int getBaseType() {
    return JdbcType.of(type.child(0)).code();
  }

  @Override
  public Object getArray() {
    return elements.stream().map(element -> JdbcValues.object(type.child(0), element)).toArray();
  }

  @Override
  public Object getArray(Map<String, Class<?>> types) {
    return getArray();
  }

  @Override
  public Object getArray(long position, int count) throws SQLException {
    return slice(position, count).getArray();
  }

  @Override
  public Object getArray(long position, int count, Map<String, Class<?>> types)
      throws SQLException {
    return getArray(position, count);
  }

  @Override
  public ResultSet getResultSet() {
    return rows(1);
  }

  @Override
  public ResultSet getResultSet(Map<String, Class<?>> types) {
    return getResultSet();
  }

  @Override
  public ResultSet getResultSet(long position, int count) throws SQLException {
    return slice(position, count).rows(position);
  }

  @Override
  public ResultSet getResultSet(long position, int count, Map<String, Class<?>> types)
      throws SQLException {
    return getResultSet(position, count);
  }

  @Override
  public void free() {}

  @Override
  public String toString() {
    return JsonValues.text(type, elements);
  }

  private SluiceArray slice(long position, int count) throws SQLException {
    int from = SqlErrors.index(StatementOptions.saturate(position), elements.size(), "element");
    int length = Math.min(SqlErrors.notNegative(count, "count"), elements.size() - from);
    return new SluiceArray(type, elements.subList(from, from + length));
  }

  private ResultSet rows(long firstPosition) {
    Listing listing =
        new Listing(List.of(new Column("INDEX", Type.INT), new Column("VALUE", type.child(0))));
    for (int i = 0; i < elements.size(); i++) {
      listing.add(firstPosition + i, elements.get(i));
    }
    return listing.result();
  }
}
