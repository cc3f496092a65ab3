package dev.sluice.hive.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.spi.data.Layout;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.io.StringWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Converts the JSON values that take a parser: nested ones, and strings with escapes. */
final class JsonValues {
  private final ScalarText scalars;

  JsonValues(ScalarText scalars) {
    this.scalars = scalars;
  }

  /**
   * Appends the value that starts at {@code from}. After false, the builder is of no further use.
   */
  boolean append(Type type, byte[] data, int from, int to, VectorBuilder out) throws IOException {
    try (JsonParser parser = JsonFields.JSON.createParser(data, from, to - from)) {
      parser.nextToken();
      return append(type, parser, out);
    } catch (JsonProcessingException e) {
      return false;
    }
  }

  private boolean append(Type type, JsonParser parser, VectorBuilder out) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_NULL
        || (token == JsonToken.VALUE_STRING
            && Layout.of(type) != Layout.BYTES
            && parser.getTextLength() == 0)) {
      out.appendNull();
      return true;
    } else if (!type.isNested()) {
      return token.isScalarValue()
          ? appendText(type, parser.getText(), out)
          : type.isString() && appendText(type, copy(parser), out);
    } else if (token
        != (type.kind() == Type.Kind.ARRAY ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)) {
      return false;
    }
    boolean converted =
        switch (type.kind()) {
          case ARRAY -> appendElements(type, parser, out);
          case MAP -> appendEntries(type, parser, out);
          default -> appendFields(type, parser, out);
        };
    out.endRow();
    return converted;
  }

  private boolean appendElements(Type array, JsonParser parser, VectorBuilder out)
      throws IOException {
    boolean converted = true;
    while (converted && parser.nextToken() != JsonToken.END_ARRAY) {
      converted = append(array.child(0), parser, out.child(0));
    }
    return converted;
  }

  private boolean appendEntries(Type map, JsonParser parser, VectorBuilder out) throws IOException {
    Set<String> keys = new HashSet<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      if (!keys.add(key)) {
        parser.skipChildren();
      } else if (!appendText(map.child(0), key, out.child(0))
          || !append(map.child(1), parser, out.child(1))) {
        return false;
      }
    }
    return true;
  }

  private boolean appendFields(Type struct, JsonParser parser, VectorBuilder out)
      throws IOException {
    List<Column> fields = struct.fields();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      int field = 0;
      while (field < fields.size() && !fields.get(field).name().equalsIgnoreCase(key)) {
        field++;
      }
      parser.nextToken();
      if (field == fields.size() || out.child(field).size() > out.size()) {
        parser.skipChildren();
      } else if (!append(struct.child(field), parser, out.child(field))) {
        return false;
      }
    }
    for (int field = 0; field < fields.size(); field++) {
      if (out.child(field).size() == out.size()) {
        out.child(field).appendNull();
      }
    }
    return true;
  }

  private boolean appendText(Type type, String text, VectorBuilder out) {
    byte[] bytes = text.getBytes(UTF_8);
    return scalars.append(type, bytes, 0, bytes.length, out);
  }

  /** An object or array in a string column is its JSON. */
  private static String copy(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator generator = JsonFields.JSON.createGenerator(text)) {
      int depth = 0;
      do {
        depth +=
            parser.currentToken().isStructStart()
                ? 1
                : parser.currentToken().isStructEnd() ? -1 : 0;
        generator.copyCurrentEventExact(parser);
      } while (depth > 0 && parser.nextToken() != null);
    }
    return text.toString();
  }
}
