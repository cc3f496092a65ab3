package dev.sluice.hive.format.text;

import dev.sluice.spi.type.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes OpenCSVSerde's lines: every value in quotes, and nothing for NULL. */
record CsvEncoder(CsvSyntax syntax, List<Column> columns) implements LineEncoder {
  @Override
  public void write(List<@Nullable Object> row, StringBuilder line) {
    for (int i = 0; i < row.size(); i++) {
      Object value = row.get(i);
      if (i > 0) {
        line.append(syntax.separator());
      }
      if (value != null) {
        quote(columns.get(i), LineEncoder.text(columns.get(i).type(), value), line);
      } else if (columns.get(i).type().isString()) {
        throw LineEncoder.refusal(
            columns.get(i),
            "OpenCSVSerde would read its NULL back as an empty string. Replace it with coalesce, or store the table as Parquet.");
      }
    }
  }

  private void quote(Column column, String text, StringBuilder line) {
    line.append(syntax.quote());
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '\n' || next == '\r') {
        throw LineEncoder.refusal(
            column,
            "it holds a line break, which OpenCSVSerde cannot read. Store the table as Parquet.");
      } else if (next == syntax.quote() || next == syntax.escape()) {
        line.append(next);
      }
      line.append(next);
    }
    line.append(syntax.quote());
  }
}
