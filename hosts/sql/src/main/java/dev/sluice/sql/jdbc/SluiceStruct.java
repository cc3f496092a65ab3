package dev.sluice.sql.jdbc;

import dev.sluice.spi.type.Type;
import dev.sluice.sql.text.JsonValues;
import java.sql.Struct;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A struct value. Its text is its JSON. */
record SluiceStruct(Type type, List<?> fields) implements Struct {
  @Override
  public String getSQLTypeName() {
    return type.toString();
  }

  @Override
  public Object[] getAttributes() {
    return IntStream.range(0, fields.size())
        .mapToObj(i -> JdbcValues.object(type.child(i), fields.get(i)))
        .toArray();
  }

  @Override
  public Object[] getAttributes(Map<String, Class<?>> types) {
    return getAttributes();
  }

  @Override
  public String toString() {
    return JsonValues.text(type, fields);
  }
}
