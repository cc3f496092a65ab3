package dev.sluice.spi.type;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.SluiceException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A column's type. Make one with the constants and factories.
 *
 * @param precision a decimal's digits, a string's greatest length in code points, or else 0
 * @param scale a decimal's digits after the point, or else 0
 * @param fields a struct's fields, an array's element, or a map's key and value
 * @param sourceName what the source calls an {@code UNSUPPORTED} type, or else empty
 * @since 14.0
 */
public record Type(Kind kind, int precision, int scale, List<Column> fields, String sourceName)
    implements Serializable {
  public static final int MAX_DECIMAL_PRECISION = 38;

  /** The length of a string type that has no limit. */
  public static final int UNBOUNDED = Integer.MAX_VALUE;

  public static final Type BOOLEAN = simple(Kind.BOOLEAN);
  public static final Type TINYINT = simple(Kind.TINYINT);
  public static final Type SMALLINT = simple(Kind.SMALLINT);
  public static final Type INT = simple(Kind.INT);
  public static final Type BIGINT = simple(Kind.BIGINT);
  public static final Type FLOAT = simple(Kind.FLOAT);
  public static final Type DOUBLE = simple(Kind.DOUBLE);
  public static final Type STRING = varchar(UNBOUNDED);
  public static final Type BINARY = simple(Kind.BINARY);
  public static final Type DATE = simple(Kind.DATE);
  public static final Type TIMESTAMP = simple(Kind.TIMESTAMP);
  public static final Type INSTANT = simple(Kind.INSTANT);
  public static final Type BITMAP = simple(Kind.BITMAP);

  /**
   * The families of types. Each names the Java class of its values, and their form in vectors.
   * Later versions may add kinds.
   */
  public enum Kind {
    /** {@link Boolean}; 0 or 1 in a long. */
    BOOLEAN,
    /** {@link Long} of 8 bits. */
    TINYINT,
    /** {@link Long} of 16 bits. */
    SMALLINT,
    /** {@link Long} of 32 bits. */
    INT,
    /** {@link Long}. */
    BIGINT,
    /** {@link Double} that a 32-bit float holds exactly. */
    FLOAT,
    /** {@link Double}. */
    DOUBLE,
    /** {@link BigDecimal} at the type's scale; the unscaled value in vectors. */
    DECIMAL,
    /** {@link String} with no trailing spaces; UTF-8 bytes. */
    CHAR,
    /** {@link String}; UTF-8 bytes. */
    VARCHAR,
    /** {@code byte[]}. */
    BINARY,
    /** {@link LocalDate}; days since 1970 in a long, on the proleptic Gregorian calendar. */
    DATE,
    /** {@link LocalDateTime}; microseconds since 1970 in a long, as if in UTC. */
    TIMESTAMP,
    /** {@link Instant}; microseconds since 1970 in a long. */
    INSTANT,
    /** {@link List}. */
    ARRAY,
    /** {@link Map}, in the stored order. */
    MAP,
    /** {@link List} of the fields' values. */
    STRUCT,
    /** {@code byte[]}: a set of non-negative longs in the portable 64-bit Roaring format. */
    BITMAP,
    /** No values. Such a column fails a statement only when it is selected. */
    UNSUPPORTED
  }

  public Type {
    requireNonNull(sourceName, "sourceName");
    fields = List.copyOf(fields);
    boolean fieldsFit =
        switch (kind) {
          case ARRAY -> fields.size() == 1;
          case MAP -> fields.size() == 2;
          case STRUCT -> true;
          default -> fields.isEmpty();
        };
    if (!fieldsFit || (kind == Kind.DECIMAL && !isDecimal(precision, scale))) {
      throw new IllegalArgumentException(
          kind + "(" + precision + "," + scale + ") with the fields " + fields + " is not a type");
    }
  }

  private static Type simple(Kind kind) {
    return new Type(kind, 0, 0, List.of(), "");
  }

  private static boolean isDecimal(int precision, int scale) {
    return precision >= 1 && precision <= MAX_DECIMAL_PRECISION && scale >= 0 && scale <= precision;
  }

  /**
   * Exact numbers of {@code precision} digits, {@code scale} of them after the point.
   *
   * @throws SluiceException unless the precision is 1 to 38, and the scale 0 to the precision
   */
  public static Type decimal(int precision, int scale) {
    if (!isDecimal(precision, scale)) {
      throw SluiceException.userError(
          "DECIMAL("
              + precision
              + ","
              + scale
              + ") is not a type."
              + " Give a precision from 1 to 38 and a scale from 0 to the precision.");
    }
    return new Type(Kind.DECIMAL, precision, scale, List.of(), "");
  }

  /** Strings of up to {@code length} code points. */
  public static Type varchar(int length) {
    return new Type(Kind.VARCHAR, length, 0, List.of(), "");
  }

  /** Like {@link #varchar}, for strings whose trailing spaces are dropped. */
  public static Type character(int length) {
    return new Type(Kind.CHAR, length, 0, List.of(), "");
  }

  public static Type array(Type element) {
    return new Type(Kind.ARRAY, 0, 0, List.of(new Column("element", element)), "");
  }

  public static Type map(Type key, Type value) {
    return new Type(
        Kind.MAP, 0, 0, List.of(new Column("key", key), new Column("value", value)), "");
  }

  public static Type struct(List<Column> fields) {
    return new Type(Kind.STRUCT, 0, 0, fields, "");
  }

  /** Stands for a type of the source that has no counterpart here. */
  public static Type unsupported(String sourceName) {
    return new Type(Kind.UNSUPPORTED, 0, 0, List.of(), sourceName);
  }

  /**
   * Reads what {@link #toString()} writes, in any case, and also {@code struct<a:int>}. Text that
   * is no type, or nests more than 100 deep, gives an {@code UNSUPPORTED} type.
   */
  public static Type parse(String text) {
    return TypeParser.parse(text);
  }

  /** The type of a field: 0 is an array's element, and 0 and 1 are a map's key and value. */
  public Type child(int index) {
    return fields.get(index).type();
  }

  /** Whether this is TINYINT, SMALLINT, INT or BIGINT. */
  public boolean isInteger() {
    return kind == Kind.TINYINT || kind == Kind.SMALLINT || kind == Kind.INT || kind == Kind.BIGINT;
  }

  /** Whether this is FLOAT or DOUBLE. */
  public boolean isFloating() {
    return kind == Kind.FLOAT || kind == Kind.DOUBLE;
  }

  /** Whether this is CHAR or VARCHAR. */
  public boolean isString() {
    return kind == Kind.CHAR || kind == Kind.VARCHAR;
  }

  /** Whether this is ARRAY, MAP or STRUCT. */
  public boolean isNested() {
    return kind == Kind.ARRAY || kind == Kind.MAP || kind == Kind.STRUCT;
  }

  /** The type as SQL. */
  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
      case CHAR, VARCHAR -> precision == UNBOUNDED ? "STRING" : kind + "(" + precision + ")";
      case INSTANT -> "TIMESTAMP WITH LOCAL TIME ZONE";
      case ARRAY -> "ARRAY<" + child(0) + ">";
      case MAP -> "MAP<" + child(0) + ", " + child(1) + ">";
      case STRUCT ->
          fields.stream()
              .map(field -> TypeParser.quote(field.name()) + " " + field.type())
              .collect(Collectors.joining(", ", "STRUCT<", ">"));
      case UNSUPPORTED -> sourceName;
      default -> kind.name();
    };
  }
}
