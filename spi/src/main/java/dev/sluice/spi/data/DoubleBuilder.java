package dev.sluice.spi.data;

import dev.sluice.spi.type.Type;
import java.util.Arrays;

/** Builds floating-point values. */
final class DoubleBuilder extends VectorBuilder {
  private double[] values;

  DoubleBuilder(Type type, int capacity) {
    super(type, capacity);
    values = new double[capacity];
  }

  @Override
  public VectorBuilder appendDouble(double value) {
    int row = claim(1);
    values[row] = value;
    return this;
  }

  @Override
  public VectorBuilder appendAll(Vector source) {
    DoubleVector doubles = (DoubleVector) source.flatten();
    int first = claim(doubles.size());
    System.arraycopy(doubles.values(), 0, values, first, doubles.size());
    markNulls(first, doubles.nulls(), doubles.size());
    return this;
  }

  @Override
  public Vector build() {
    return new DoubleVector(type, size, values, nulls);
  }

  @Override
  public long retainedBytes() {
    return 8L * values.length + Nulls.bytes(nulls);
  }

  @Override
  VectorBuilder appendObject(Object value) {
    Number number = (Number) value;
    return appendDouble(
        type.kind() == Type.Kind.FLOAT ? number.floatValue() : number.doubleValue());
  }

  @Override
  VectorBuilder appendFlat(Vector source, int row) {
    return appendDouble(((DoubleVector) source).values()[row]);
  }

  @Override
  void resize(int newCapacity) {
    values = Arrays.copyOf(values, newCapacity);
  }
}
