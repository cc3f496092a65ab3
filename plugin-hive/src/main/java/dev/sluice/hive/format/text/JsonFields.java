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
 * The fields of JsonSerDe. One pass of Jackson over a batch checks the syntax and notes where each
 * wanted value starts. Values are converted later, for the rows that are loaded.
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
  private static final long QUOTE = ByteSearch.pattern('"');
  private static final long BACKSLASH = ByteSearch.pattern('\\');

  private final List<Column> columns;
  private final ScalarText scalars;
  private final JsonValues values;
  private final Lines lines;
  private final Doubts doubts;
  private final FieldRanges fields;
  private final boolean ignoresMalformed;
  private final Names names;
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
    for (int row = 0; row < lines.count(); ) {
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
      if (position >= 0) {
        fields.set(row, position, origin + (int) parser.currentTokenLocation().getByteOffset(), 0);
      }
      parser.skipChildren();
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
    for (int position = 0; position < columns.size(); position++) {
      fields.set(row, position, FieldRanges.ABSENT, 0);
    }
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
    VectorBuilder out = VectorBuilder.of(column.type(), rows.size());
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.row(i);
      int start = fields.start(row, position);
      if (start == FieldRanges.ABSENT || data[start] == 'n') {
        out.appendNull();
      } else if (!appendPlain(column.type(), data, start, lines.end(row), out)
          && !values.append(column.type(), data, start, lines.end(row), out)) {
        throw BadFile.mismatch(
            doubts.place(row)
                + " has no "
                + column.type()
                + " for column "
                + column.name()
                + " at "
                + Doubts.quote(data, start, lines.end(row))
                + ". Correct the value, or declare the column as STRING.");
      }
    }
    return out.build();
  }

  /** Appends a scalar whose text needs no unescaping. */
  private boolean appendPlain(Type type, byte[] data, int start, int lineEnd, VectorBuilder out) {
    if (type.isNested() || data[start] == '{' || data[start] == '[') {
      return false;
    } else if (data[start] == '"') {
      int end = ByteSearch.find(data, start + 1, lineEnd, QUOTE, BACKSLASH);
      return data[end] == '"' && scalars.append(type, data, start + 1, end, out);
    }
    int end = start;
    while (data[end] > ' ' && data[end] != ',' && data[end] != '}') {
      end++;
    }
    return scalars.append(type, data, start, end, out);
  }
}
