package dev.sluice.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.text.JsonValues;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * An object for each row, keyed by label. A label that repeats gains a suffix, so no value is lost.
 */
final class JsonPrinter extends LinePrinter {
  private static final byte[] NULL = "null".getBytes(UTF_8);

  private byte[][] keys = {};

  @Override
  void begin(List<Column> columns, TextBuffer text) {
    Set<String> labels = columns.stream().map(Column::name).collect(Collectors.toSet());
    Set<String> used = new HashSet<>();
    keys = new byte[columns.size()][];
    for (int i = 0; i < keys.length; i++) {
      String label = columns.get(i).name();
      String key = label;
      for (int suffix = 1; (suffix > 1 && labels.contains(key)) || !used.add(key); suffix++) {
        key = label + "_" + suffix;
      }
      String escaped = new String(JsonStringEncoder.getInstance().quoteAsString(key));
      keys[i] = ((i == 0 ? "{\"" : ",\"") + escaped + "\":").getBytes(UTF_8);
    }
  }

  @Override
  void writeRow(Vector[] vectors, int row, TextBuffer text) {
    for (int i = 0; i < vectors.length; i++) {
      text.put(keys[i]);
      writeValue(vectors[i], row, text);
    }
    text.put('}');
  }

  private static void writeValue(Vector vector, int row, TextBuffer text) {
    if (vector.isNull(row)) {
      text.put(NULL);
    } else if (vector instanceof BytesVector bytes && isPlain(bytes, row, '\\')) {
      text.put('"');
      text.put(bytes.data(), bytes.starts()[row], bytes.ends()[row]);
      text.put('"');
    } else if (vector instanceof LongVector days && days.type().kind() == Type.Kind.DATE) {
      text.put('"');
      text.putDate(days.values()[row]);
      text.put('"');
    } else if (!putNumber(vector, row, text)) {
      Object value = requireNonNull(vector.get(row));
      String written = JsonValues.text(vector.type(), value);
      if (vector.type().isNested() || JsonValues.isBare(value)) {
        text.put(written);
      } else {
        text.put('"');
        text.put(
            value instanceof String
                ? JsonStringEncoder.getInstance().quoteAsUTF8(written)
                : written.getBytes(UTF_8));
        text.put('"');
      }
    }
  }
}
