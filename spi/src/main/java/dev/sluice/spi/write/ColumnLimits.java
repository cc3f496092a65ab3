package dev.sluice.spi.write;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import dev.sluice.spi.type.Values;
import java.math.BigDecimal;

/**
 * Checks that values fit the columns that they are written to.
 *
 * @since 14.0
 */
public final class ColumnLimits {
  private static final int SHOWN_CHARS = 100;

  private ColumnLimits() {}

  /**
   * Checks a column's NULLs, string lengths, integer ranges and decimal digits.
   *
   * @throws SluiceException naming the column and the first value that does not fit
   */
  public static void check(Column column, Vector values) {
    for (int row = 0; !column.nullable() && row < values.size(); row++) {
      if (values.isNull(row)) {
        throw SluiceException.userError(
            "NULL does not fit column " + column.name() + ", which is NOT NULL. Give it a value.");
      }
    }
    Type type = column.type();
    if (!isBounded(type)) {
      return;
    }
    Vector flat = values.flatten();
    for (int row = 0; row < flat.size(); row++) {
      if (!fits(type, flat, row) && !flat.isNull(row)) {
        String text = ValueText.literal(flat.type(), requireNonNull(flat.get(row)));
        String shown = text.length() > SHOWN_CHARS ? text.substring(0, SHOWN_CHARS) + "..." : text;
        throw SluiceException.userError(
            "The value "
                + shown
                + " does not fit column "
                + column.name()
                + " "
                + type
                + ": it is "
                + (type.isString() ? "too long" : "out of range")
                + ". Change the value or use a wider type.");
      }
    }
  }

  private static boolean isBounded(Type type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INT, DECIMAL -> true;
      case CHAR, VARCHAR -> type.precision() != Type.UNBOUNDED;
      default -> false;
    };
  }

  private static boolean fits(Type type, Vector flat, int row) {
    if (flat instanceof BytesVector strings) {
      return strings.length(row) <= type.precision()
          || codePoints(strings, row) <= type.precision();
    } else if (flat instanceof LongVector longs) {
      long value = longs.values()[row];
      return type.isInteger()
          ? Values.inRange(type, value)
          : BigDecimal.valueOf(value, type.scale()).precision() <= type.precision();
    }
    return !(flat.get(row) instanceof BigDecimal wide) || wide.precision() <= type.precision();
  }

  private static int codePoints(BytesVector strings, int row) {
    int count = 0;
    for (int i = strings.starts()[row]; i < strings.ends()[row]; i++) {
      count += (strings.data()[i] & 0xC0) == 0x80 ? 0 : 1;
    }
    return count;
  }
}
