package dev.sluice.hive.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.opencsv.ICSVParser;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Buffers;
import dev.sluice.hive.format.read.ReadPlan;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields of OpenCSVSerde. A line whose quotes only enclose whole fields is cut where it lies.
 * Any other goes through OpenCSV's parser, and its fields, which are no longer, replace it.
 */
final class CsvFields implements LineFields {
  private final List<Column> columns;
  private final CsvSyntax syntax;
  private final ScalarText scalars;
  private final Lines lines;
  private final Doubts doubts;
  private final FieldRanges fields;
  private final long separator;
  private final long quote;
  private final long escape;
  private @Nullable ICSVParser parser;

  CsvFields(
      ReadPlan plan,
      CsvSyntax syntax,
      ScalarText scalars,
      Lines lines,
      Doubts doubts,
      Buffers buffers) {
    columns = plan.dataColumns();
    this.syntax = syntax;
    this.scalars = scalars;
    this.lines = lines;
    this.doubts = doubts;
    fields = new FieldRanges(plan, buffers);
    separator = ByteSearch.pattern(syntax.separator());
    quote = ByteSearch.pattern(syntax.quote());
    escape = ByteSearch.pattern(syntax.escape());
  }

  @Override
  public void split() {
    fields.reset(lines.count());
    for (int row = 0; row < lines.count(); row++) {
      if (lines.start(row) == lines.end(row)) {
        doubts.raise(Suspicion.BLANK_LINE, row);
        continue;
      }
      int found = syntax.isAscii() ? cut(row) : -1;
      if (found < 0) {
        parse(row);
      } else if (lines.end(row) - lines.start(row) == found - 1) {
        doubts.raise(Suspicion.BLANK_LINE, row);
      } else {
        checkCount(found, row);
      }
    }
  }

  @Override
  public Vector load(int position, Selection rows) {
    Column column = columns.get(position);
    byte[] data = lines.data();
    if (column.type().isString()) {
      return fields.strings(column.type(), data, position, rows);
    }
    int[] starts = fields.starts(position);
    int[] ends = fields.ends(position);
    Vector usual = scalars.parseUsual(column.type(), data, starts, ends, rows, new byte[0]);
    if (usual != null) {
      return usual;
    }
    VectorBuilder out = VectorBuilder.of(column.type(), rows.size());
    for (int i = 0; i < rows.size(); i++) {
      int from = starts[rows.row(i)];
      int to = ends[rows.row(i)];
      if (from == FieldRanges.ABSENT || from == to) {
        out.appendNull();
      } else if (!scalars.append(column.type(), data, from, to, out)) {
        out.appendNull();
        doubts.unparsable(rows.row(i), column, data, from, to);
      }
    }
    return out.build();
  }

  /** Returns the number of fields, or -1 if the line needs the parser. */
  private int cut(int row) {
    byte[] data = lines.data();
    int end = lines.end(row);
    int found = 0;
    for (int start = lines.start(row), next; start <= end; start = next + 1) {
      boolean quoted = start < end && data[start] == syntax.quote();
      int from = quoted ? start + 1 : start;
      int to = ByteSearch.find(data, from, end, quoted ? quote : separator, quote, escape);
      next = quoted ? to + 1 : to;
      if ((quoted && (to == end || data[to] != syntax.quote()))
          || (next < end && data[next] != syntax.separator())) {
        return -1;
      }
      fields.set(row, found++, from, to);
    }
    return found;
  }

  private void parse(int row) {
    byte[] data = lines.data();
    int at = lines.start(row);
    // Latin-1 carries any bytes through unchanged.
    Charset charset = syntax.isAscii() ? StandardCharsets.ISO_8859_1 : UTF_8;
    String[] values;
    try {
      parser = parser == null ? syntax.parser() : parser;
      values = parser.parseLine(new String(data, at, lines.end(row) - at, charset));
    } catch (IOException e) {
      throw BadFile.mismatch(
          doubts.place(row)
              + " ends inside a quoted field: "
              + Doubts.quote(data, at, lines.end(row))
              + ". OpenCSVSerde reads one row from each line. Remove line breaks from the values, double any quote or backslash in them, and check separatorChar.");
    }
    checkCount(values.length, row);
    for (int position = 0; position < fields.declared(); position++) {
      byte[] value = position < values.length ? values[position].getBytes(charset) : new byte[0];
      BadFile.check(at + value.length <= lines.end(row), "a line is not valid UTF-8");
      System.arraycopy(value, 0, data, at, value.length);
      fields.set(
          row, position, position < values.length ? at : FieldRanges.ABSENT, at + value.length);
      at += value.length;
    }
  }

  private void checkCount(int found, int row) {
    if (found != fields.declared()) {
      doubts.raise(found < fields.declared() ? Suspicion.SHORT_LINE : Suspicion.LONG_LINE, row);
    }
  }
}
