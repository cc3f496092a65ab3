package dev.sluice.hive.format.text;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes JsonSerDe's lines. */
record JsonEncoder(List<String> keys, List<Column> columns) implements LineEncoder {
  @Override
  public void write(List<@Nullable Object> row, StringBuilder line) {
    line.append('{');
    for (int i = 0; i < row.size(); i++) {
      key(i, keys.get(i), line);
      write(columns.get(i), columns.get(i).type(), row.get(i), line);
    }
    line.append('}');
  }

  private static void write(Column column, Type type, @Nullable Object value, StringBuilder line) {
    if (value == null) {
      line.append("null");
    } else if (value instanceof Map<?, ?> map) {
      line.append('{');
      int index = 0;
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        if (entry.getKey() == null) {
          throw LineEncoder.refusal(column, "a map has a NULL key. Leave that entry out.");
        }
        key(index++, LineEncoder.text(type.child(0), entry.getKey()), line);
        write(column, type.child(1), entry.getValue(), line);
      }
      line.append('}');
    } else if (value instanceof List<?> items) {
      boolean struct = type.kind() == Type.Kind.STRUCT;
      line.append(struct ? '{' : '[');
      for (int i = 0; i < items.size(); i++) {
        if (struct) {
          key(i, type.fields().get(i).name(), line);
        } else if (i > 0) {
          line.append(',');
        }
        write(column, type.child(struct ? i : 0), items.get(i), line);
      }
      line.append(struct ? '}' : ']');
    } else if (value instanceof Boolean
        || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
      line.append(LineEncoder.text(type, value));
    } else {
      quote(LineEncoder.text(type, value), line);
    }
  }

  private static void key(int index, String key, StringBuilder line) {
    quote(key, line.append(index > 0 ? "," : ""));
    line.append(':');
  }

  private static void quote(String text, StringBuilder line) {
    JsonStringEncoder.getInstance().quoteAsString(text, line.append('"'));
    line.append('"');
  }
}
