package dev.sluice.hive.format.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Buffers;
import dev.sluice.hive.format.read.Names;
import dev.sluice.hive.format.read.ReadPlan;
import dev.sluice.spi.data.Layout;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The fields of JsonSerDe. A first pass checks the syntax and notes where each wanted value starts:
 * {@link FlatJson} for as long as the lines are that simple, and Jackson for the rest of the batch.
 * Values are converted later, for the rows that are loaded.
 */
final class JsonFields implements LineFields {
  static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Lines.MAX_LINE_BYTES).build())
          .build();

  private static final int MAX_REMEMBERED_KEYS = 10_000;
  private static final int UNKNOWN_END = -2;
  private static final int NEEDS_PARSER = -3;

  private final List<Column> columns;
  private final ScalarText scalars;
  private final JsonValues values;
  private final Lines lines;
  private final Doubts doubts;
  private final FieldRanges fields;
  private final boolean ignoresMalformed;
  private final Names names;
  private final FlatJson flat;
  private final Map<String, Integer> positions = new HashMap<>();

  JsonFields(ReadPlan plan, ScalarText scalars, Lines lines, Doubts doubts, Buffers buffers) {
    columns = plan.dataColumns();
    this.scalars = scalars;
    this.lines = lines;
    this.doubts = doubts;
    values = new JsonValues(scalars);
    fields = new FieldRanges(plan, buffers);
    ignoresMalformed =
        Boolean.parseBoolean(plan.format().properties().get("ignore.malformed.json"));
    flat = new FlatJson(fields, this::position);
    names = new Names(keys(plan.format(), columns));
    for (int position = 0; position < columns.size(); position++) {
      // Hive's own writers used these names.
      positions.put(
          "_col" + position,
          names.find("_col" + position) < 0 ? position : names.find("_col" + position));
    }
  }

  /** The key of each column: its name, unless a {@code mapping.} property gives another. */
  static List<String> keys(FileFormat format, List<Column> columns) {
    return columns.stream()
        .map(column -> format.properties().getOrDefault("mapping." + column.name(), column.name()))
        .toList();
  }

  @Override
  public void split() throws IOException {
    fields.reset(lines.count());
    int row = 0;
    while (row < lines.count() && flat.cut(lines.data(), lines.start(row), lines.end(row), row)) {
      row++;
    }
    while (row < lines.count()) {
      row = splitFrom(row);
    }
  }

  /** Splits lines with one parser until one is malformed, and returns the next line. */
  private int splitFrom(int first) throws IOException {
    int origin = lines.start(first);
    int row = first;
    try (JsonParser parser =
        JSON.createParser(lines.data(), origin, lines.end(lines.count() - 1) - origin)) {
      while (row < lines.count() && splitLine(parser, origin, row)) {
        row++;
      }
    } catch (JsonProcessingException e) {
      return reject(row);
    }
    return row < lines.count() ? reject(row) : row;
  }

  private boolean splitLine(JsonParser parser, int origin, int row) throws IOException {
    if (parser.nextToken() != JsonToken.START_OBJECT) {
      return false;
    }
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      int position = position(key);
      parser.nextToken();
      int start = position < 0 ? 0 : origin + (int) parser.currentTokenLocation().getByteOffset();
      parser.skipChildren();
      if (position >= 0) {
        fields.set(row, position, start, UNKNOWN_END);
      }
    }
    int end = origin + (int) parser.currentTokenLocation().getByteOffset() + 1;
    return end <= lines.end(row) && Lines.isBlank(lines.data(), end, lines.end(row));
  }

  private int reject(int row) {
    if (!ignoresMalformed) {
      throw BadFile.mismatch(
          doubts.place(row)
              + " is not one JSON object: "
              + Doubts.quote(lines.data(), lines.start(row), lines.end(row))
              + ". JsonSerDe needs a whole object on each line, with no enclosing array and no commas between lines.");
    }
    fields.clear(row);
    return row + 1;
  }

  private int position(String key) {
    Integer known = positions.get(key);
    if (known == null) {
      known = names.find(key);
      if (positions.size() < MAX_REMEMBERED_KEYS) {
        positions.put(key, known);
      }
    }
    return known;
  }

  @Override
  public Vector load(int position, Selection rows) throws IOException {
    Column column = columns.get(position);
    byte[] data = lines.data();
    int[] starts = fields.starts(position);
    int[] ends = fields.ends(position);
    Type type = column.type();
    if (!type.isNested() && unquote(data, starts, ends, rows)) {
      Vector usual =
          type.isString()
              ? fields.strings(type, data, position, rows)
              : scalars.parseUsual(type, data, starts, ends, rows, new byte[0]);
      if (usual != null) {
        return usual;
      }
    }
    VectorBuilder out = VectorBuilder.of(type, rows.size());
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.row(i);
      int start = starts[row];
      if (start == FieldRanges.ABSENT || (start == ends[row] && Layout.of(type) != Layout.BYTES)) {
        out.appendNull();
      } else if (!((type.isNested() || ends[row] == NEEDS_PARSER)
          ? values.append(type, data, start, lines.end(row), out)
          : scalars.append(type, data, start, ends[row], out))) {
        throw BadFile.mismatch(
            doubts.place(row)
                + " has no "
                + type
                + " for column "
                + column.name()
                + " at "
                + Doubts.quote(data, data[start - 1] == '"' ? start - 1 : start, lines.end(row))
                + ". Correct the value, or declare the column as STRING.");
      }
    }
    return out.build();
  }

  /**
   * Narrows the values of some lines to their text, and makes the nulls absent. False if some are
   * left for the parser, because they are nested or have escapes.
   */
  private boolean unquote(byte[] data, int[] starts, int[] ends, Selection rows) {
    int[] selected = rows.rows();
    boolean all = true;
    for (int i = 0; i < rows.size(); i++) {
      int row = selected[i];
      int start = starts[row];
      if (start == FieldRanges.ABSENT || data[start] == 'n') {
        starts[row] = FieldRanges.ABSENT;
        continue;
      }
      int end =
          ends[row] != UNKNOWN_END ? ends[row] : FlatJson.plainEnd(data, start, lines.end(row));
      int quotes = end >= 0 && data[start] == '"' ? 1 : 0;
      starts[row] = start + quotes;
      ends[row] = end < 0 ? NEEDS_PARSER : end - quotes;
      all &= end >= 0;
    }
    return all;
  }
}
