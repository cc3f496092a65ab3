package dev.sluice.hive.metastore;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The spelling of types in a metastore. {@link Type#parse} reads it back. */
public final class HiveTypes {
  private static final int MAX_CHAR = 255;
  private static final int MAX_VARCHAR = 65_535;
  private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");

  private HiveTypes() {}

  /**
   * The metastore's text for a column's type.
   *
   * @throws SluiceException if Hive has no such type
   */
  public static String of(Column column) {
    return of(column.type(), column);
  }

  private static String of(Type type, Column column) {
    return switch (type.kind()) {
      case BITMAP, UNSUPPORTED -> throw noSuchType(type, column, "BINARY or STRING");
      case CHAR, VARCHAR -> {
        int longest = type.kind() == Type.Kind.CHAR ? MAX_CHAR : MAX_VARCHAR;
        if (type.precision() > longest && type.precision() != Type.UNBOUNDED) {
          throw noSuchType(type, column, "STRING");
        }
        yield type.toString().toLowerCase(Locale.ROOT);
      }
      case ARRAY -> "array<" + of(type.child(0), column) + ">";
      case MAP -> "map<" + of(type.child(0), column) + "," + of(type.child(1), column) + ">";
      case STRUCT ->
          type.fields().stream()
              .map(field -> quote(field.name()) + ":" + of(field.type(), column))
              .collect(Collectors.joining(",", "struct<", ">"));
      default -> type.toString().toLowerCase(Locale.ROOT);
    };
  }

  private static String quote(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
  }

  private static SluiceException noSuchType(Type type, Column column, String instead) {
    return new SluiceException(
        SluiceException.Kind.UNSUPPORTED,
        "Column %s cannot be stored: Hive has no type %s. Declare it as %s, or leave it out."
            .formatted(column.name(), type, instead));
  }
}
