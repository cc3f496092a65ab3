package dev.sluice.sql.function;

import dev.sluice.spi.type.Type;

/** What a function takes at one place, and what it needs an argument converted to. */
public enum Parameter {
  STRING,
  BINARY,
  INTEGER,
  DECIMAL,
  DOUBLE,
  DATE,
  TIMESTAMP,
  BITMAP,
  ARRAY,
  MAP,
  ANY;

  /** Whether an argument fits as it is, or by a conversion that cannot fail. */
  boolean accepts(Type type) {
    return switch (this) {
      case STRING -> type.isString();
      case INTEGER -> type.isInteger();
      case DOUBLE -> type.isFloating() || type.isInteger() || type.kind() == Type.Kind.DECIMAL;
      case TIMESTAMP ->
          type.kind() == Type.Kind.TIMESTAMP
              || type.kind() == Type.Kind.INSTANT
              || type.kind() == Type.Kind.DATE;
      case ANY -> true;
      default -> type.kind().name().equals(name());
    };
  }

  /** Whether an argument fits by way of its text. */
  boolean coerces(Type type) {
    return switch (this) {
      case STRING -> DOUBLE.accepts(type) || TIMESTAMP.accepts(type) || type.equals(Type.BOOLEAN);
      case INTEGER, DOUBLE, TIMESTAMP -> type.isString();
      case DATE -> type.isString() || TIMESTAMP.accepts(type);
      default -> false;
    };
  }

  /** The type to which an argument that fits is converted. */
  public Type target(Type type) {
    return switch (this) {
      case STRING -> Type.STRING;
      case BINARY -> Type.BINARY;
      case INTEGER -> type.isInteger() ? type : Type.BIGINT;
      case DOUBLE -> type.isFloating() ? type : Type.DOUBLE;
      case DATE -> Type.DATE;
      case TIMESTAMP -> type.equals(Type.INSTANT) ? type : Type.TIMESTAMP;
      case BITMAP -> Type.BITMAP;
      default -> type;
    };
  }
}
