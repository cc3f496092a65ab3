package dev.sluice.sql.function;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of a function at one row. A constant is decoded once for all rows. */
final class Row {
  private final Vector[] vectors;
  private final boolean[] constant;
  private final @Nullable String[] texts;
  final Type result;
  int index;

  Row(List<Vector> arguments, Type result) {
    this.result = result;
    vectors = new Vector[arguments.size()];
    constant = new boolean[vectors.length];
    texts = new String[vectors.length];
    for (int i = 0; i < vectors.length; i++) {
      Vector argument = arguments.get(i);
      constant[i] = argument instanceof ConstantVector;
      vectors[i] = argument instanceof ConstantVector one ? one.value() : argument.flatten();
    }
  }

  int count() {
    return vectors.length;
  }

  /** The flat vector of an argument, in which this row is {@link #at}. */
  Vector vector(int argument) {
    return vectors[argument];
  }

  int at(int argument) {
    return constant[argument] ? 0 : index;
  }

  boolean isNull(int argument) {
    return vectors[argument].isNull(at(argument));
  }

  /** An integer, or the days of a date, or the microseconds of a timestamp. */
  long integer(int argument) {
    return ((LongVector) vectors[argument]).values()[at(argument)];
  }

  double real(int argument) {
    return ((DoubleVector) vectors[argument]).values()[at(argument)];
  }

  BigDecimal decimal(int argument) {
    return (BigDecimal) value(argument);
  }

  String text(int argument) {
    String text = texts[argument];
    if (text == null) {
      text = (String) value(argument);
      texts[argument] = constant[argument] ? text : null;
    }
    return text;
  }

  Object value(int argument) {
    return requireNonNull(vectors[argument].get(at(argument)));
  }

  /** The array whose range from {@link #start} to {@link #end} holds an argument's bytes. */
  byte[] data(int argument) {
    return ((BytesVector) vectors[argument]).data();
  }

  int start(int argument) {
    return ((BytesVector) vectors[argument]).starts()[at(argument)];
  }

  int end(int argument) {
    return ((BytesVector) vectors[argument]).ends()[at(argument)];
  }

  int length(int argument) {
    return end(argument) - start(argument);
  }
}
