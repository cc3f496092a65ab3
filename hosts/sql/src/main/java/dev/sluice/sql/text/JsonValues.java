package dev.sluice.sql.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes values as JSON: numbers as numbers, other scalars as their text, structs as objects. */
public final class JsonValues {
  private JsonValues() {}

  /** Apart from the rest, so that text of scalars loads none of Jackson. */
  private static final class Generators {
    static final JsonFactory FACTORY =
        JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();
  }

  /** A value that is not NULL as text: a scalar bare, and anything nested as JSON. */
  public static String text(Type type, Object value) {
    if (!type.isNested()) {
      return ValueText.format(type, value);
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator json = Generators.FACTORY.createGenerator(text)) {
      write(json, type, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator json, Type type, @Nullable Object value)
      throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(entry.getKey() == null ? "null" : text(type.child(0), entry.getKey()));
        write(json, type.child(1), entry.getValue());
      }
      json.writeEndObject();
    } else if (type.kind() == Type.Kind.STRUCT) {
      json.writeStartObject();
      for (int i = 0; i < type.fields().size(); i++) {
        json.writeFieldName(type.fields().get(i).name());
        write(json, type.child(i), ((List<?>) value).get(i));
      }
      json.writeEndObject();
    } else if (value instanceof List<?> elements) {
      json.writeStartArray();
      for (Object element : elements) {
        write(json, type.child(0), element);
      }
      json.writeEndArray();
    } else if (isBare(value)) {
      json.writeRawValue(ValueText.format(type, value));
    } else {
      json.writeString(ValueText.format(type, value));
    }
  }

  /** Whether JSON takes a scalar's text without quotes. */
  public static boolean isBare(Object value) {
    return value instanceof Double number
        ? Double.isFinite(number)
        : value instanceof Number || value instanceof Boolean;
  }
}
