package dev.sluice.spi.data;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Type;

/**
 * The kind of flat vector that holds a type's values.
 *
 * @since 14.0
 */
public enum Layout {
  /** {@link LongVector}, or {@link WideDecimalVector} for a decimal of more than 18 digits. */
  LONG,
  /** {@link DoubleVector}. */
  DOUBLE,
  /** {@link BytesVector}. */
  BYTES,
  /** {@link ArrayVector}. */
  ARRAY,
  /** {@link MapVector}. */
  MAP,
  /** {@link StructVector}. */
  STRUCT;

  /**
   * The layout of a type.
   *
   * @throws SluiceException if the type is unsupported
   */
  public static Layout of(Type type) {
    return switch (type.kind()) {
      case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, DECIMAL, DATE, TIMESTAMP, INSTANT -> LONG;
      case FLOAT, DOUBLE -> DOUBLE;
      case CHAR, VARCHAR, BINARY, BITMAP -> BYTES;
      case ARRAY -> ARRAY;
      case MAP -> MAP;
      case STRUCT -> STRUCT;
      case UNSUPPORTED ->
          throw new SluiceException(
              SluiceException.Kind.UNSUPPORTED,
              "Values of type " + type + " cannot be read. Leave that column out.");
    };
  }

  void check(Type type) {
    if (of(type) != this) {
      throw new IllegalArgumentException(type + " values do not go in a " + this + " vector");
    }
  }
}
