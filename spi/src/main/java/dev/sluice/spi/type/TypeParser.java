package dev.sluice.spi.type;

import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a type from its text, by recursive descent. */
final class TypeParser {
  private static final int MAX_DEPTH = 100;
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");
  private static final Pattern NAME =
      Pattern.compile("\\s*(?:`((?:[^`]++|``)*+)`|([^\\s:,<>()`]+))");

  private final String text;
  private int position;

  private TypeParser(String text) {
    this.text = text;
  }

  static Type parse(String text) {
    TypeParser parser = new TypeParser(text);
    try {
      Type type = parser.type(0);
      return text.substring(parser.position).isBlank() ? type : Type.unsupported(text);
    } catch (IllegalArgumentException | SluiceException e) {
      return Type.unsupported(text);
    }
  }

  static String quote(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
  }

  private Type type(int depth) {
    check(depth <= MAX_DEPTH);
    return switch (name().toLowerCase(Locale.ROOT)) {
      case "boolean" -> Type.BOOLEAN;
      case "tinyint" -> Type.TINYINT;
      case "smallint" -> Type.SMALLINT;
      case "int", "integer" -> Type.INT;
      case "bigint" -> Type.BIGINT;
      case "float" -> Type.FLOAT;
      case "double" -> Type.DOUBLE;
      case "string" -> Type.STRING;
      case "binary" -> Type.BINARY;
      case "date" -> Type.DATE;
      case "bitmap" -> Type.BITMAP;
      case "timestamp" -> accept("with local time zone") ? Type.INSTANT : Type.TIMESTAMP;
      case "varchar" -> Type.varchar(length(Type.UNBOUNDED));
      case "char" -> Type.character(length(1));
      case "decimal" -> decimal();
      case "array" -> Type.array(arguments(depth, 1).get(0));
      case "map" -> {
        List<Type> arguments = arguments(depth, 2);
        yield Type.map(arguments.get(0), arguments.get(1));
      }
      case "struct" -> struct(depth);
      default -> throw new IllegalArgumentException();
    };
  }

  private int length(int otherwise) {
    if (!accept("(")) {
      return otherwise;
    }
    int length = Integer.parseInt(name());
    check(length > 0 && accept(")"));
    return length;
  }

  private Type decimal() {
    if (!accept("(")) {
      return Type.decimal(10, 0);
    }
    int precision = Integer.parseInt(name());
    int scale = accept(",") ? Integer.parseInt(name()) : 0;
    check(accept(")"));
    return Type.decimal(precision, scale);
  }

  private List<Type> arguments(int depth, int count) {
    List<Type> arguments = new ArrayList<>();
    check(accept("<"));
    do {
      arguments.add(type(depth + 1));
    } while (accept(","));
    check(accept(">") && arguments.size() == count);
    return arguments;
  }

  private Type struct(int depth) {
    List<Column> fields = new ArrayList<>();
    check(accept("<"));
    do {
      String name = name();
      accept(":");
      fields.add(new Column(name, type(depth + 1)));
    } while (accept(","));
    check(accept(">"));
    return Type.struct(fields);
  }

  private String name() {
    Matcher name = NAME.matcher(text).region(position, text.length());
    check(name.lookingAt());
    position = name.end();
    return name.group(1) == null ? name.group(2) : name.group(1).replace("``", "`");
  }

  private boolean accept(String token) {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
    boolean found = text.regionMatches(true, position, token, 0, token.length());
    position += found ? token.length() : 0;
    return found;
  }

  private static void check(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException();
    }
  }
}
