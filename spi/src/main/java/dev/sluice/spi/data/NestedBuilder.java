package dev.sluice.spi.data;

import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Builds arrays, maps and structs over one builder for each field of the type. */
final class NestedBuilder extends VectorBuilder {
  private final List<VectorBuilder> children;
  private int[] starts;
  private int[] ends;

  NestedBuilder(Type type, int capacity) {
    super(type, capacity);
    children = type.fields().stream().map(field -> of(field.type(), capacity)).toList();
    starts = new int[capacity];
    ends = new int[capacity];
  }

  @Override
  public VectorBuilder child(int index) {
    return children.get(index);
  }

  @Override
  public VectorBuilder endRow() {
    setRange(claim(1));
    return this;
  }

  @Override
  public Vector build() {
    List<Vector> built = children.stream().map(VectorBuilder::build).toList();
    return switch (type.kind()) {
      case ARRAY -> new ArrayVector(type, size, starts, ends, built.get(0), nulls);
      case MAP -> new MapVector(type, size, starts, ends, built.get(0), built.get(1), nulls);
      default -> new StructVector(type, size, built, nulls);
    };
  }

  @Override
  public long retainedBytes() {
    long own = 8L * starts.length + Nulls.bytes(nulls);
    return own + children.stream().mapToLong(VectorBuilder::retainedBytes).sum();
  }

  @Override
  VectorBuilder appendObject(Object value) {
    switch (type.kind()) {
      case ARRAY -> ((List<?>) value).forEach(child(0)::append);
      case MAP -> {
        ((Map<?, ?>) value).keySet().forEach(child(0)::append);
        ((Map<?, ?>) value).values().forEach(child(1)::append);
      }
      default -> {
        for (int field = 0; field < children.size(); field++) {
          child(field).append(((List<?>) value).get(field));
        }
      }
    }
    return endRow();
  }

  @Override
  VectorBuilder appendFlat(Vector source, int row) {
    if (source instanceof ArrayVector arrays) {
      appendRange(0, arrays.elements(), arrays.starts()[row], arrays.ends()[row]);
    } else if (source instanceof MapVector maps) {
      appendRange(0, maps.keys(), maps.starts()[row], maps.ends()[row]);
      appendRange(1, maps.values(), maps.starts()[row], maps.ends()[row]);
    } else {
      for (int field = 0; field < children.size(); field++) {
        child(field).append(((StructVector) source).fields().get(field), row);
      }
    }
    return endRow();
  }

  @Override
  void fillNull(int row) {
    if (type.kind() == Type.Kind.STRUCT) {
      children.forEach(VectorBuilder::appendNull);
    }
    setRange(row);
  }

  @Override
  void resize(int newCapacity) {
    starts = Arrays.copyOf(starts, newCapacity);
    ends = Arrays.copyOf(ends, newCapacity);
  }

  private void appendRange(int child, Vector source, int from, int to) {
    for (int row = from; row < to; row++) {
      child(child).append(source, row);
    }
  }

  private void setRange(int row) {
    starts[row] = row == 0 ? 0 : ends[row - 1];
    ends[row] = child(0).size();
  }
}
