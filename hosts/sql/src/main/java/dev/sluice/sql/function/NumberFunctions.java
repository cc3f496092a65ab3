package dev.sluice.sql.function;

import static dev.sluice.sql.function.Parameter.DECIMAL;
import static dev.sluice.sql.function.Parameter.DOUBLE;
import static dev.sluice.sql.function.Parameter.INTEGER;

import com.google.common.math.LongMath;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;

/** The common functions of numbers. Halves round away from zero. */
final class NumberFunctions {
  /** Rounding to more places than this, either way, is the same for every value. */
  private static final int MAX_PLACES = 400;

  private static final int LONG_DIGITS = 18;

  private NumberFunctions() {}

  static List<Form> all() {
    List<Form> all = new ArrayList<>();
    all.add(
        Form.of(
                "abs",
                Type.BIGINT,
                (row, out) -> integer(row, Math.absExact(row.integer(0)), out),
                INTEGER)
            .typedAs(0));
    all.add(Form.of("abs", Type.BIGINT, NumberFunctions::absDecimal, DECIMAL).typedAs(0));
    all.add(
        Form.of("abs", Type.DOUBLE, (row, out) -> out.appendDouble(Math.abs(row.real(0))), DOUBLE)
            .typedAs(0));
    all.addAll(whole("floor", RoundingMode.FLOOR, Math::floor));
    all.addAll(whole("ceil", RoundingMode.CEILING, Math::ceil));
    all.add(rounding("round", NumberFunctions::roundInteger, INTEGER, INTEGER).lastOptional());
    all.add(
        rounding(
                "round",
                (row, out) -> roundDecimal(row, RoundingMode.HALF_UP, out),
                DECIMAL,
                INTEGER)
            .lastOptional());
    all.add(rounding("round", NumberFunctions::roundDouble, DOUBLE, INTEGER).lastOptional());
    all.add(
        Form.of(
            "power",
            Type.DOUBLE,
            (row, out) -> out.appendDouble(Math.pow(row.real(0), row.real(1))),
            DOUBLE,
            DOUBLE));
    all.add(
        Form.of(
            "sqrt", Type.DOUBLE, (row, out) -> out.appendDouble(Math.sqrt(row.real(0))), DOUBLE));
    all.add(
        Form.of("exp", Type.DOUBLE, (row, out) -> out.appendDouble(Math.exp(row.real(0))), DOUBLE));
    all.add(logarithm("ln", Math::log));
    all.add(logarithm("log10", Math::log10));
    return all;
  }

  private static List<Form> whole(String name, RoundingMode mode, DoubleUnaryOperator onDouble) {
    return List.of(
        rounding(name, (row, out) -> out.appendLong(row.integer(0)), INTEGER),
        rounding(name, (row, out) -> roundDecimal(row, mode, out), DECIMAL),
        rounding(
            name, (row, out) -> out.appendDouble(onDouble.applyAsDouble(row.real(0))), DOUBLE));
  }

  private static Form rounding(String name, RowFunction.Body body, Parameter... parameters) {
    return Form.of(name, Type.DOUBLE, body, parameters).returning(NumberFunctions::rounded);
  }

  private static int places(Row row) {
    return row.count() == 1 ? 0 : (int) Math.max(-MAX_PLACES, Math.min(MAX_PLACES, row.integer(1)));
  }

  private static void integer(Row row, long value, VectorBuilder out) {
    if (!Values.inRange(row.result, value)) {
      throw new ArithmeticException();
    }
    out.appendLong(value);
  }

  private static void absDecimal(Row row, VectorBuilder out) {
    if (row.vector(0) instanceof LongVector && row.integer(0) != Long.MIN_VALUE) {
      out.appendLong(Math.abs(row.integer(0)));
    } else {
      out.append(row.decimal(0).abs());
    }
  }

  private static Form logarithm(String name, DoubleUnaryOperator log) {
    RowFunction.Body body =
        (row, out) -> {
          if (row.real(0) <= 0) {
            throw SluiceException.userError(
                "Cannot take "
                    + name
                    + " of "
                    + row.real(0)
                    + ". Leave out the values that are not positive.");
          }
          out.appendDouble(log.applyAsDouble(row.real(0)));
        };
    return Form.of(name, Type.DOUBLE, body, DOUBLE);
  }

  private static void roundInteger(Row row, VectorBuilder out) {
    BigDecimal value = BigDecimal.valueOf(row.integer(0));
    integer(
        row, value.setScale(Math.min(0, places(row)), RoundingMode.HALF_UP).longValueExact(), out);
  }

  private static void roundDecimal(Row row, RoundingMode mode, VectorBuilder out) {
    int dropped = row.vector(0).type().scale() - row.result.scale();
    if (row.vector(0) instanceof LongVector
        && places(row) == row.result.scale()
        && dropped <= LONG_DIGITS) {
      out.appendLong(LongMath.divide(row.integer(0), LongMath.pow(10, dropped), mode));
      return;
    }
    BigDecimal value =
        row.decimal(0).setScale(places(row), mode).setScale(row.result.scale(), mode);
    if (value.precision() > row.result.precision()) {
      throw new ArithmeticException();
    }
    out.append(value);
  }

  private static void roundDouble(Row row, VectorBuilder out) {
    double value = row.real(0);
    int places = places(row);
    double factor = Math.pow(10, Math.abs(places));
    double scaled = Math.abs(places < 0 ? value / factor : value * factor);
    double floor = Math.floor(scaled);
    double whole = Math.copySign(scaled - floor >= 0.5 ? floor + 1 : floor, value);
    double rounded = places >= 0 ? whole / factor : whole == 0 ? 0 : whole * factor;
    out.append(Double.isFinite(rounded) ? rounded : value);
  }

  /** A decimal loses the places that are rounded off, and has room for a carried digit. */
  private static Type rounded(List<Type> types, IntFunction<OptionalLong> constants) {
    Type number = types.get(0);
    if (number.kind() != Type.Kind.DECIMAL) {
      return number;
    }
    long places = types.size() == 1 ? 0 : constants.apply(1).orElse(number.scale());
    int scale = (int) Math.max(0, Math.min(places, number.scale()));
    int precision = number.precision() - number.scale() + scale + 1;
    return Type.decimal(Math.min(precision, Type.MAX_DECIMAL_PRECISION), scale);
  }
}
