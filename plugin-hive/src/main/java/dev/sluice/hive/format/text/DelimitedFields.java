package dev.sluice.hive.format.text;

import dev.sluice.hive.format.read.Buffers;
import dev.sluice.hive.format.read.ReadPlan;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The fields of LazySimpleSerDe: separated by a byte, and never quoted. */
final class DelimitedFields implements LineFields {
  private final List<Column> columns;
  private final Delimiters delimiters;
  private final ScalarText scalars;
  private final Lines lines;
  private final Doubts doubts;
  private final FieldRanges fields;
  private final long separator;
  private final boolean mayBeCsv;
  private byte[] unescaped = {};
  private int line;
  private int position;

  DelimitedFields(
      ReadPlan plan,
      Delimiters delimiters,
      ScalarText scalars,
      Lines lines,
      Doubts doubts,
      Buffers buffers) {
    columns = plan.dataColumns();
    this.delimiters = delimiters;
    this.scalars = scalars;
    this.lines = lines;
    this.doubts = doubts;
    fields = new FieldRanges(plan, buffers);
    separator = ByteSearch.pattern(delimiters.separators()[0]);
    mayBeCsv = ",;|\t".indexOf(delimiters.separators()[0]) >= 0;
  }

  @Override
  public void split() {
    fields.reset(lines.count());
    boolean plain = delimiters.escape() == Delimiters.NO_ESCAPE && !delimiters.lastTakesRest();
    for (int row = 0; row < lines.count(); row++) {
      int found = plain ? splitPlain(row) : splitEscaped(row);
      if (mayBeCsv
          && found > 1
          && lines.end(row) - lines.start(row) == found - 1
          && delimiters.nullText().length > 0) {
        doubts.raise(Suspicion.BLANK_LINE, row);
      } else if (found != fields.declared()) {
        doubts.raise(
            lines.start(row) == lines.end(row)
                ? Suspicion.BLANK_LINE
                : found < fields.declared() ? Suspicion.SHORT_LINE : Suspicion.LONG_LINE,
            row);
      }
    }
  }

  @Override
  public Vector load(int column, Selection rows) {
    position = column;
    Type type = columns.get(column).type();
    byte[] data = lines.data();
    int[] starts = fields.starts(column);
    int[] ends = fields.ends(column);
    boolean escaped = delimiters.escape() != Delimiters.NO_ESCAPE;
    if (type.isString() && !escaped) {
      checkStrings(data, starts, ends, rows);
      return fields.strings(type, data, column, rows);
    }
    Vector usual =
        escaped || delimiters.nullMayBeAValue()
            ? null
            : scalars.parseUsual(type, data, starts, ends, rows, delimiters.nullText());
    if (usual != null) {
      return usual;
    }
    VectorBuilder out = VectorBuilder.of(type, rows.size());
    for (int i = 0; i < rows.size(); i++) {
      line = rows.row(i);
      append(type, data, starts[line], ends[line], 1, out);
    }
    return out.build();
  }

  private void checkStrings(byte[] data, int[] starts, int[] ends, Selection rows) {
    int[] selected = rows.rows();
    for (int i = 0; i < rows.size(); i++) {
      int row = selected[i];
      int from = starts[row];
      if (from != FieldRanges.ABSENT && delimiters.isNull(data, from, ends[row])) {
        starts[row] = FieldRanges.ABSENT;
      } else if (mayBeCsv && from != FieldRanges.ABSENT && from < ends[row] && data[from] == '"') {
        doubts.raise(Suspicion.QUOTES, row);
      }
    }
  }

  private int splitPlain(int row) {
    byte[] data = lines.data();
    int start = lines.start(row);
    int end = lines.end(row);
    int found = 0;
    for (int at = start; at < end; at += Long.BYTES) {
      long matches = ByteSearch.matches(ByteSearch.word(data, at), separator);
      for (int cut;
          matches != 0 && (cut = at + ByteSearch.first(matches)) < end;
          matches &= matches - 1) {
        fields.set(row, found++, start, cut);
        start = cut + 1;
      }
    }
    fields.set(row, found, start, end);
    return found + 1;
  }

  private int splitEscaped(int row) {
    int end = lines.end(row);
    int found = 0;
    for (int start = lines.start(row), cut; start <= end; start = cut + 1) {
      cut =
          delimiters.lastTakesRest() && found == fields.declared() - 1
              ? end
              : delimiters.find(lines.data(), start, end, 0);
      fields.set(row, found++, start, cut);
    }
    return found;
  }

  /** Appends a value, whose items, if it has any, are separated at a level. */
  private void append(Type type, byte[] data, int from, int to, int level, VectorBuilder out) {
    if (from == FieldRanges.ABSENT || delimiters.isNull(data, from, to)) {
      out.appendNull();
    } else if (type.isNested()) {
      appendNested(type, data, from, to, level, out);
    } else if (!appendScalar(type, data, from, to, out)) {
      out.appendNull();
      if (from < to) {
        doubts.unparsable(line, columns.get(position), data, from, to);
      }
    }
  }

  private boolean appendScalar(Type type, byte[] data, int from, int to, VectorBuilder out) {
    if (delimiters.escape() == Delimiters.NO_ESCAPE) {
      return scalars.append(type, data, from, to, out);
    }
    unescaped = unescaped.length < to - from ? new byte[to - from] : unescaped;
    int length = 0;
    for (int at = from; at < to; at++) {
      byte next = data[at];
      if (next == delimiters.escape() && at + 1 < to) {
        next = data[++at];
        next = next == 'n' ? (byte) '\n' : next == 'r' ? (byte) '\r' : next;
      }
      unescaped[length++] = next;
    }
    return scalars.append(type, unescaped, 0, length, out);
  }

  private void appendNested(
      Type type, byte[] data, int from, int to, int level, VectorBuilder out) {
    if (type.kind() == Type.Kind.STRUCT) {
      for (int field = 0, start = from; field < type.fields().size(); field++) {
        int cut = delimiters.find(data, start, to, level);
        append(
            type.child(field),
            data,
            start > to ? FieldRanges.ABSENT : start,
            cut,
            level + 1,
            out.child(field));
        start = cut + 1;
      }
    } else if (from < to) {
      Set<ByteBuffer> keys = type.kind() == Type.Kind.MAP ? new HashSet<>() : Set.of();
      for (int start = from, cut; start <= to; start = cut + 1) {
        cut = delimiters.find(data, start, to, level);
        if (type.kind() == Type.Kind.ARRAY) {
          append(type.child(0), data, start, cut, level + 1, out.child(0));
        } else {
          appendEntry(type, data, start, cut, level + 1, keys, out);
        }
      }
    }
    out.endRow();
  }

  /** Hive drops an entry whose key is NULL or came before. */
  private void appendEntry(
      Type map, byte[] data, int from, int to, int level, Set<ByteBuffer> keys, VectorBuilder out) {
    int cut = delimiters.find(data, from, to, level);
    if (delimiters.isNull(data, from, cut) || !keys.add(ByteBuffer.wrap(data, from, cut - from))) {
      return;
    }
    if (appendScalar(map.child(0), data, from, cut, out.child(0))) {
      append(
          map.child(1),
          data,
          cut == to ? FieldRanges.ABSENT : cut + 1,
          to,
          level + 1,
          out.child(1));
    } else {
      doubts.unparsable(line, columns.get(position), data, from, cut);
    }
  }
}
