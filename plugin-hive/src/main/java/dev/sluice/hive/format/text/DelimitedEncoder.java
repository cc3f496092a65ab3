package dev.sluice.hive.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes LazySimpleSerDe's lines. Where Hive would write a value that reads back wrong, it refuses.
 */
final class DelimitedEncoder implements LineEncoder {
  private static final String REMEDY = " Declare ESCAPED BY '\\\\', or store the table as Parquet.";

  private final List<Column> columns;
  private final Delimiters delimiters;
  private final String nullText;

  DelimitedEncoder(FileFormat format, List<Column> columns) {
    this.columns = columns;
    delimiters = Delimiters.of(format);
    nullText = new String(delimiters.nullText(), UTF_8);
  }

  @Override
  public void write(List<@Nullable Object> row, StringBuilder line) {
    for (int i = 0; i < row.size(); i++) {
      separate(i, 0, columns.get(i), line);
      write(columns.get(i), columns.get(i).type(), row.get(i), 1, line);
    }
  }

  /** Writes a value, whose items, if it has any, are separated at a level. */
  private void write(
      Column column, Type type, @Nullable Object value, int level, StringBuilder line) {
    int start = line.length();
    if (value == null) {
      line.append(nullText);
      return;
    } else if (value instanceof Map<?, ?> map) {
      int index = 0;
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        if (entry.getKey() == null) {
          throw LineEncoder.refusal(column, "a map has a NULL key. Leave that entry out.");
        }
        separate(index++, level, column, line);
        write(column, type.child(0), entry.getKey(), level + 2, line);
        separate(1, level + 1, column, line);
        write(column, type.child(1), entry.getValue(), level + 2, line);
      }
    } else if (value instanceof List<?> items) {
      for (int i = 0; i < items.size(); i++) {
        separate(i, level, column, line);
        write(
            column,
            type.child(type.kind() == Type.Kind.ARRAY ? 0 : i),
            items.get(i),
            level + 1,
            line);
      }
      if (type.kind() == Type.Kind.ARRAY && !items.isEmpty() && line.length() == start) {
        throw LineEncoder.refusal(
            column,
            "an array of one empty item would read back as an empty array. Store the table as Parquet.");
      }
    } else {
      escape(column, LineEncoder.text(type, value), level, line);
    }
    // A table whose NULL is the empty string means the two to be one.
    if (!nullText.isEmpty()
        && line.length() - start == nullText.length()
        && line.indexOf(nullText, start) == start) {
      throw LineEncoder.refusal(
          column,
          "it would read back as NULL. Set serialization.null.format to other text, or store the table as Parquet.");
    }
  }

  private void escape(Column column, String text, int levels, StringBuilder line) {
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      boolean special = next == '\n' || next == '\r' || (next < 128 && next == delimiters.escape());
      for (int level = 0; level < levels; level++) {
        special |= next == delimiters.separators()[level];
      }
      if (special && delimiters.escape() == Delimiters.NO_ESCAPE) {
        throw LineEncoder.refusal(
            column,
            "it holds a delimiter or a line break, and the table has no escape character."
                + REMEDY);
      } else if (special) {
        line.append((char) delimiters.escape());
      }
      line.append(next == '\n' ? 'n' : next == '\r' ? 'r' : next);
    }
  }

  private void separate(int index, int level, Column column, StringBuilder line) {
    if (delimiters.separators()[level] < 0) {
      throw LineEncoder.refusal(
          column,
          "its delimiter is not an ASCII character. Choose another, or store the table as Parquet.");
    } else if (index > 0) {
      line.append((char) delimiters.separators()[level]);
    }
  }
}
