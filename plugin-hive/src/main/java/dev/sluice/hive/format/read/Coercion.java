package dev.sluice.hive.format.read;

import dev.sluice.spi.data.ArrayVector;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.MapVector;
import dev.sluice.spi.data.StructVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.data.WideDecimalVector;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Turns flat vectors of a file's type into the table's. Common changes of type work on the arrays,
 * and the rest value by value. A value that does not fit is an error that names the column.
 */
public final class Coercion {
  private final String column;
  private final Type from;
  private final Type to;
  private final UnaryOperator<Vector> step;

  /**
   * Finds the conversion between two types.
   *
   * @throws BadFile if there is none
   */
  public Coercion(String column, Type from, Type to) {
    this.column = column;
    this.from = from;
    this.to = to;
    step = choose();
  }

  /** The error for a stored type that cannot become the table's. */
  public static BadFile mismatch(String column, Object stored, Type wanted) {
    return BadFile.mismatch(
        "column "
            + column
            + " is "
            + stored
            + " in the file and "
            + wanted
            + " in the table. Declare the column with a type that the file's converts to.");
  }

  /** The error for a stored value that the table's type cannot hold. */
  public static BadFile unfit(String column, Type stored, String value, Type wanted) {
    return BadFile.mismatch(
        "column "
            + column
            + " holds the "
            + stored
            + " value '"
            + value.substring(0, Math.min(value.length(), 100))
            + "', which does not fit the table's "
            + wanted
            + ". Declare the column with a wider type.");
  }

  /** The values in the table's type. The result may share the argument's arrays. */
  public Vector apply(Vector values) {
    return step.apply(values);
  }

  /** Whether the converted bounds of some values are bounds of the converted values. */
  public boolean keepsOrder() {
    return (isNumber(from) && isNumber(to)) || (isTime(from) && isTime(to)) || keepsValues();
  }

  /** Whether each value is stored as the table's vectors hold it. */
  public boolean keepsValues() {
    return from.equals(to)
        || (from.isInteger() && to.isInteger())
        || (isBytes(from) && (to.equals(Type.STRING) || to.equals(Type.BINARY)))
        || (isExact(from) && isExact(to) && from.scale() == to.scale());
  }

  private UnaryOperator<Vector> choose() {
    if (from.equals(to)) {
      return values -> values;
    } else if (isBytes(from) && isBytes(to)) {
      return values -> fit((BytesVector) values, to);
    } else if (isExact(from) && isExact(to)) {
      return this::rescale;
    } else if (from.kind() == Type.Kind.FLOAT && to.kind() == Type.Kind.DOUBLE) {
      return values ->
          new DoubleVector(
              to, values.size(), ((DoubleVector) values).values(), ((DoubleVector) values).nulls());
    } else if (isTime(from) && isTime(to)) {
      return values -> retime((LongVector) values);
    } else if (from.isNested() && from.kind() == to.kind()) {
      return nested();
    } else if (isScalar(from)
        && isScalar(to)
        && ((isNumber(from) && isNumber(to)) || isBytes(from) || to.isString())) {
      return this::oneByOne;
    }
    throw mismatch(column, from, to);
  }

  /** Cuts strings to a type's length and drops a CHAR's trailing spaces, as Hive does. */
  public static BytesVector fit(BytesVector values, Type type) {
    int[] ends = values.ends();
    if (type.isString() && type.precision() != Type.UNBOUNDED) {
      ends = new int[values.size()];
      for (int row = 0; row < ends.length; row++) {
        ends[row] = fittedEnd(values.data(), values.starts()[row], values.ends()[row], type);
      }
    }
    return new BytesVector(
        type, values.size(), values.data(), values.starts(), ends, values.nulls());
  }

  /** Where the UTF-8 text in {@code bytes[from..to)} ends as a value of a string type. */
  public static int fittedEnd(byte[] bytes, int from, int to, Type type) {
    int end = to;
    if (to - from > type.precision()) {
      int left = type.precision();
      for (end = from; end < to; end++) {
        if ((bytes[end] & 0xC0) != 0x80 && left-- == 0) {
          break;
        }
      }
    }
    while (type.kind() == Type.Kind.CHAR && end > from && bytes[end - 1] == ' ') {
      end--;
    }
    return end;
  }

  private Vector rescale(Vector values) {
    int shift = to.scale() - from.scale();
    if (!(values instanceof LongVector longs)
        || shift < 0
        || shift > WideDecimalVector.LONG_DIGITS) {
      return oneByOne(values);
    }
    long[] stored = longs.values();
    if (shift == 0
        && (from.isInteger() == to.isInteger()
            ? digits(from) <= digits(to)
            : digits(from) < digits(to))) {
      return new LongVector(to, longs.size(), stored, longs.nulls());
    }
    long factor = BigInteger.TEN.pow(shift).longValue();
    long safe = greatest(to) / factor;
    long[] scaled = new long[longs.size()];
    for (int row = 0; row < scaled.length; row++) {
      if ((stored[row] > safe || stored[row] < -safe) && !longs.isNull(row)) {
        return oneByOne(values);
      }
      scaled[row] = stored[row] * factor;
    }
    return new LongVector(to, scaled.length, scaled, longs.nulls());
  }

  private Vector retime(LongVector values) {
    long[] times = values.values();
    if (from.kind() == Type.Kind.DATE || to.kind() == Type.Kind.DATE) {
      times = new long[values.size()];
      for (int row = 0; row < times.length; row++) {
        long time = values.values()[row];
        times[row] =
            to.kind() == Type.Kind.DATE
                ? Math.floorDiv(time, JulianCalendar.MICROS_PER_DAY)
                : time * JulianCalendar.MICROS_PER_DAY;
      }
    }
    return new LongVector(to, values.size(), times, values.nulls());
  }

  private UnaryOperator<Vector> nested() {
    List<Coercion> fields = new ArrayList<>();
    for (int i = 0; i < Math.min(from.fields().size(), to.fields().size()); i++) {
      fields.add(
          new Coercion(column + "." + to.fields().get(i).name(), from.child(i), to.child(i)));
    }
    return values -> {
      int size = values.size();
      if (values instanceof ArrayVector arrays) {
        return new ArrayVector(
            to,
            size,
            arrays.starts(),
            arrays.ends(),
            fields.get(0).apply(arrays.elements()),
            arrays.nulls());
      } else if (values instanceof MapVector maps) {
        return new MapVector(
            to,
            size,
            maps.starts(),
            maps.ends(),
            fields.get(0).apply(maps.keys()),
            fields.get(1).apply(maps.values()),
            maps.nulls());
      }
      StructVector structs = (StructVector) values;
      List<Vector> converted = new ArrayList<>();
      for (int i = 0; i < to.fields().size(); i++) {
        converted.add(
            i < fields.size()
                ? fields.get(i).apply(structs.fields().get(i))
                : ConstantVector.of(to.child(i), null, size));
      }
      return new StructVector(to, size, converted, structs.nulls());
    };
  }

  private Vector oneByOne(Vector values) {
    Vector readable = values instanceof BytesVector bytes ? fit(bytes, Type.STRING) : values;
    VectorBuilder converted = VectorBuilder.of(to, values.size());
    for (int row = 0; row < values.size(); row++) {
      Object value = readable.get(row);
      converted.append(value == null ? null : convert(readable.type(), value));
    }
    return to.isString() ? fit((BytesVector) converted.build(), to) : converted.build();
  }

  private Object convert(Type type, Object value) {
    if (to.isFloating() && value instanceof Number) {
      return value;
    }
    String text = ValueText.format(type, value);
    String whole = text;
    if (to.isInteger() && value instanceof Number number && Double.isFinite(number.doubleValue())) {
      whole = new BigDecimal(text).toBigInteger().toString();
    }
    return ValueText.parse(to, whole).orElseThrow(() -> unfit(column, from, text, to));
  }

  private static int digits(Type exact) {
    return exact.isInteger() ? Long.toString(greatest(exact)).length() : exact.precision();
  }

  private static long greatest(Type exact) {
    return switch (exact.kind()) {
      case TINYINT -> Byte.MAX_VALUE;
      case SMALLINT -> Short.MAX_VALUE;
      case INT -> Integer.MAX_VALUE;
      case BIGINT -> Long.MAX_VALUE;
      default ->
          exact.precision() > WideDecimalVector.LONG_DIGITS
              ? Long.MAX_VALUE
              : BigInteger.TEN.pow(exact.precision()).longValue() - 1;
    };
  }

  private static boolean isExact(Type type) {
    return type.isInteger() || type.kind() == Type.Kind.DECIMAL;
  }

  private static boolean isNumber(Type type) {
    return isExact(type) || type.isFloating();
  }

  private static boolean isTime(Type type) {
    return type.kind() == Type.Kind.DATE
        || type.kind() == Type.Kind.TIMESTAMP
        || type.kind() == Type.Kind.INSTANT;
  }

  private static boolean isBytes(Type type) {
    return type.isString() || type.kind() == Type.Kind.BINARY || type.kind() == Type.Kind.BITMAP;
  }

  private static boolean isScalar(Type type) {
    return !type.isNested() && type.kind() != Type.Kind.UNSUPPORTED;
  }
}
