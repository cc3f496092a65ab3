package dev.sluice.hive.format.orc;

import static java.util.Objects.requireNonNull;

import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Coercion;
import dev.sluice.hive.format.read.JulianCalendar;
import dev.sluice.hive.format.read.Names;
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
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** How a table's column, or a field of it, is made from orc-core's vectors. Immutable. */
final class OrcBinding {
  private final String name;
  private final Type wanted;
  private final TypeDescription source;
  private final Type stored;
  private final boolean julian;
  private final @Nullable Coercion coercion;

  /** One for each field of the wanted type; null for a field that the file lacks. */
  private final List<@Nullable OrcBinding> children = new ArrayList<>();

  /**
   * Binds a column.
   *
   * @throws BadFile if the file's type does not convert to the table's
   */
  OrcBinding(String name, Type wanted, TypeDescription source, boolean julian) {
    this.name = name;
    this.wanted = wanted;
    this.source = source;
    this.julian = julian;
    stored = OrcTypes.toType(source);
    coercion = wanted.isNested() ? null : new Coercion(name, stored, wanted);
    if (wanted.isNested() && wanted.kind() != stored.kind()) {
      throw Coercion.mismatch(name, stored, wanted);
    }
    Names names =
        wanted.kind() == Type.Kind.STRUCT && OrcLayout.hasNames(source)
            ? new Names(source.getFieldNames())
            : null;
    for (Column field : wanted.fields()) {
      int index = names == null ? children.size() : names.find(field.name());
      boolean found = index >= 0 && index < source.getChildren().size();
      children.add(
          found
              ? new OrcBinding(
                  name + "." + field.name(), field.type(), source.getChildren().get(index), julian)
              : null);
    }
  }

  TypeDescription source() {
    return source;
  }

  /** The type of the values in the file. */
  Type stored() {
    return stored;
  }

  /** The conversion of a scalar. */
  Coercion coercion() {
    return requireNonNull(coercion);
  }

  /** Whether the bounds of the stored values, once converted, bound the table's. */
  boolean keepsOrder() {
    // A CHAR's statistics have its padding.
    return coercion != null && coercion.keepsOrder() && stored.kind() != Type.Kind.CHAR;
  }

  /** Marks the file's columns that must be read. */
  void include(boolean[] included) {
    included[source.getId()] = true;
    children.stream().filter(Objects::nonNull).forEach(child -> child.include(included));
  }

  /** The first rows of a vector in the table's type. The result may share the vector's arrays. */
  Vector convert(ColumnVector vector, int size) {
    if (size == 0) {
      return VectorBuilder.of(wanted, 0).build();
    } else if (vector.isRepeating && !vector.noNulls && vector.isNull[0]) {
      return ConstantVector.of(wanted, null, size).flatten();
    } else if (vector.isRepeating && size > 1 && !wanted.isNested()) {
      return convert(vector, 1).gather(new int[size], size);
    }
    boolean[] nulls = vector.noNulls ? null : vector.isNull;
    if (vector instanceof StructColumnVector structs) {
      List<Vector> fields = new ArrayList<>();
      for (OrcBinding child : children) {
        fields.add(
            child == null
                ? ConstantVector.of(wanted.child(fields.size()), null, size).flatten()
                : child.convert(structs.fields[source.getChildren().indexOf(child.source)], size));
      }
      return new StructVector(wanted, size, fields, nulls);
    } else if (vector instanceof MultiValuedColumnVector collections) {
      return collections(collections, size, nulls);
    } else if (vector instanceof DecimalColumnVector decimals) {
      return decimals(decimals, size, nulls);
    }
    return coercion().apply(scalars(vector, size, nulls));
  }

  private Vector scalars(ColumnVector vector, int size, boolean @Nullable [] nulls) {
    if (vector instanceof LongColumnVector longs) {
      for (int row = 0; julian && stored.kind() == Type.Kind.DATE && row < size; row++) {
        longs.vector[row] = JulianCalendar.day(longs.vector[row]);
      }
      return new LongVector(stored, size, longs.vector, nulls);
    } else if (vector instanceof DoubleColumnVector doubles) {
      return new DoubleVector(stored, size, doubles.vector, nulls);
    } else if (vector instanceof TimestampColumnVector times) {
      for (int row = 0; row < size; row++) {
        // Both arrays hold the milliseconds. Arrow writes negative fractions for times before 1970.
        long micros =
            (times.time[row] - times.nanos[row] / 1_000_000) * 1000
                + Math.floorDiv(times.nanos[row], 1000);
        times.time[row] =
            nulls != null && nulls[row] ? 0 : julian ? JulianCalendar.micros(micros) : micros;
      }
      return new LongVector(stored, size, times.time, nulls);
    }
    return bytes((BytesColumnVector) vector, size, nulls);
  }

  /** The readers point all values of a batch into one array: a dictionary, or a run of the data. */
  private Vector bytes(BytesColumnVector vector, int size, boolean @Nullable [] nulls) {
    byte[] data = {};
    int[] starts = new int[size];
    int[] ends = new int[size];
    for (int row = 0; row < size; row++) {
      if (vector.length[row] > 0 && (nulls == null || !nulls[row])) {
        BadFile.check(
            data.length == 0 || data == vector.vector[row], "a column's strings lie apart");
        data = vector.vector[row];
        starts[row] = vector.start[row];
        ends[row] = vector.start[row] + vector.length[row];
        BadFile.check(
            starts[row] >= 0 && ends[row] > 0 && ends[row] <= data.length,
            "a string lies outside its stream");
      }
    }
    return new BytesVector(stored, size, data, starts, ends, nulls);
  }

  /** Each value has a scale of its own, which in Hive 0.11 the file's type does not bound. */
  private Vector decimals(DecimalColumnVector vector, int size, boolean @Nullable [] nulls) {
    Type type = wanted.kind() == Type.Kind.DECIMAL ? wanted : stored;
    VectorBuilder out = VectorBuilder.of(type, size);
    int safeDigits = Math.min(type.precision(), WideDecimalVector.LONG_DIGITS) - type.scale();
    for (int row = 0; row < size; row++) {
      var value = vector.vector[row];
      if (nulls != null && nulls[row]) {
        out.appendNull();
      } else if (value.scale() <= type.scale() && value.precision() - value.scale() <= safeDigits) {
        out.appendLong(value.serialize64(type.scale()));
      } else {
        BigDecimal rounded =
            value.getHiveDecimal().bigDecimalValue().setScale(type.scale(), RoundingMode.HALF_UP);
        if (rounded.precision() > type.precision()) {
          throw Coercion.unfit(name, stored, value.toString(), type);
        }
        out.append(rounded);
      }
    }
    return type.equals(wanted) ? out.build() : coercion().apply(out.build());
  }

  private Vector collections(MultiValuedColumnVector vector, int size, boolean @Nullable [] nulls) {
    int[] starts = new int[size];
    int[] ends = new int[size];
    for (int row = 0; row < size; row++) {
      if (nulls == null || !nulls[row]) {
        BadFile.check(
            vector.lengths[row] >= 0 && vector.lengths[row] <= vector.childCount,
            "a list's length is invalid");
        starts[row] = (int) vector.offsets[row];
        ends[row] = starts[row] + (int) vector.lengths[row];
      }
    }
    int count = vector.childCount;
    if (vector instanceof MapColumnVector maps) {
      return new MapVector(
          wanted,
          size,
          starts,
          ends,
          child(0).convert(maps.keys, count),
          child(1).convert(maps.values, count),
          nulls);
    }
    return new ArrayVector(
        wanted,
        size,
        starts,
        ends,
        child(0).convert(((ListColumnVector) vector).child, count),
        nulls);
  }

  private OrcBinding child(int index) {
    return requireNonNull(children.get(index));
  }
}
