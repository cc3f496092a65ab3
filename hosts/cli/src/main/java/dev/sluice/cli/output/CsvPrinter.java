package dev.sluice.cli.output;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.text.JsonValues;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** RFC 4180 with line feeds. NULL is an empty field, and an empty string is {@code ""}. */
final class CsvPrinter extends LinePrinter {
  private final boolean header;

  CsvPrinter(boolean header) {
    this.header = header;
  }

  @Override
  void begin(List<Column> columns, TextBuffer text) throws IOException {
    if (header) {
      text.put(
          columns.stream().map(column -> field(column.name())).collect(Collectors.joining(",")));
      text.endLine();
    }
  }

  @Override
  void writeRow(Vector[] vectors, int row, TextBuffer text) {
    for (int i = 0; i < vectors.length; i++) {
      Vector vector = vectors[i];
      if (i > 0) {
        text.put(',');
      }
      if (vector.isNull(row) || putNumber(vector, row, text)) {
        continue;
      }
      if (vector instanceof LongVector days && days.type().kind() == Type.Kind.DATE) {
        text.putDate(days.values()[row]);
      } else if (vector instanceof BytesVector bytes
          && bytes.length(row) > 0
          && isPlain(bytes, row, ',')) {
        text.put(bytes.data(), bytes.starts()[row], bytes.ends()[row]);
      } else {
        text.put(field(JsonValues.text(vector.type(), requireNonNull(vector.get(row)))));
      }
    }
  }

  private static String field(String value) {
    boolean quoted = value.isEmpty();
    for (int i = 0; i < value.length() && !quoted; i++) {
      char c = value.charAt(i);
      quoted = c == ',' || c == '"' || c == '\n' || c == '\r';
    }
    return quoted ? '"' + value.replace("\"", "\"\"") + '"' : value;
  }
}
