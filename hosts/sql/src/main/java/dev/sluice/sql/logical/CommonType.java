package dev.sluice.sql.logical;

import dev.sluice.spi.type.Type;
import java.util.Optional;

/** The type in which two values are compared. */
public final class CommonType {
  private CommonType() {}

  /**
   * The common type, if there is one. Exact numbers keep every digit after the point, and a string
   * beside another scalar is read as that.
   */
  public static Optional<Type> of(Type a, Type b) {
    if (a.equals(b)) {
      return Optional.of(a);
    } else if (a.isString() || b.isString()) {
      Type other = a.isString() ? b : a;
      return Optional.of(other.isString() ? Type.STRING : other)
          .filter(type -> !type.isNested() && !type.equals(Type.BITMAP));
    } else if (isNumeric(a) && isNumeric(b)) {
      return Optional.of(numeric(a, b));
    } else if ((isTemporal(a) && isTemporal(b)) || (a.isNested() && a.kind() == b.kind())) {
      return Optional.of(a.kind().compareTo(b.kind()) >= 0 ? a : b);
    }
    return Optional.empty();
  }

  public static boolean isExact(Type type) {
    return type.isInteger() || type.kind() == Type.Kind.DECIMAL;
  }

  public static boolean isTemporal(Type type) {
    return type.equals(Type.DATE) || type.equals(Type.TIMESTAMP) || type.equals(Type.INSTANT);
  }

  /** How many digits an exact type has before the point. */
  public static int wholeDigits(Type exact) {
    return switch (exact.kind()) {
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INT -> 10;
      case BIGINT -> 19;
      default -> exact.precision() - exact.scale();
    };
  }

  private static boolean isNumeric(Type type) {
    return isExact(type) || type.isFloating();
  }

  private static Type numeric(Type a, Type b) {
    if (a.isFloating() || b.isFloating()) {
      return a.equals(Type.DOUBLE) || b.equals(Type.DOUBLE) ? Type.DOUBLE : Type.FLOAT;
    } else if (a.isInteger() && b.isInteger()) {
      return wholeDigits(a) > wholeDigits(b) ? a : b;
    }
    int scale = Math.max(a.scale(), b.scale());
    int precision = Math.max(wholeDigits(a), wholeDigits(b)) + scale;
    return Type.decimal(Math.min(precision, Type.MAX_DECIMAL_PRECISION), scale);
  }
}
