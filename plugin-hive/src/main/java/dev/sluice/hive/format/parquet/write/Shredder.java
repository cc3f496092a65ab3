package dev.sluice.hive.format.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.ArrayVector;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.MapVector;
import dev.sluice.spi.data.StructVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.WideDecimalVector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Iterator;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Splits the values of a column, or of a field in one, into its leaves' levels and values. */
final class Shredder {
  private final String name;
  private final Type type;
  private final PrimitiveTypeName physical;
  private final boolean required;
  private final int definition;
  private final int repetition;
  private final Shredder[] children;
  private final @Nullable ColumnWriter leaf;
  private @Nullable Vector values;

  /** Takes the writers of a top-level column's leaves from those of all columns. */
  Shredder(Column column, Iterator<ColumnWriter> leaves) {
    this(column.name(), column.type(), false, 0, 0, leaves);
  }

  private Shredder(
      String name,
      Type type,
      boolean required,
      int parentDefinition,
      int repetition,
      Iterator<ColumnWriter> leaves) {
    this.name = name;
    this.type = type;
    this.required = required;
    this.repetition = repetition;
    physical = WrittenSchema.physical(type);
    definition = parentDefinition + (required ? 0 : 1);
    int step = type.kind() == Type.Kind.STRUCT ? 0 : 1;
    children = new Shredder[type.fields().size()];
    for (int i = 0; i < children.length; i++) {
      children[i] =
          new Shredder(
              name,
              type.child(i),
              type.kind() == Type.Kind.MAP && i == 0,
              definition + step,
              repetition + step,
              leaves);
    }
    leaf = type.isNested() ? null : leaves.next();
  }

  /** Takes the vector whose rows are written next. */
  void use(Vector vector) {
    values = vector.flatten();
    if (values instanceof ArrayVector arrays) {
      children[0].use(arrays.elements());
    } else if (values instanceof MapVector maps) {
      children[0].use(maps.keys());
      children[1].use(maps.values());
    } else if (values instanceof StructVector structs) {
      for (int i = 0; i < children.length; i++) {
        children[i].use(structs.fields().get(i));
      }
    }
  }

  /** Writes one row, whose first entry has a repetition level. */
  void write(int row, int level) {
    Vector vector = requireNonNull(values);
    if (vector instanceof LongVector longs && !longs.isNull(row)) {
      writeLong(requireNonNull(leaf), longs.values()[row], level);
    } else if (vector instanceof BytesVector bytes && !bytes.isNull(row)) {
      requireNonNull(leaf)
          .write(
              Binary.fromReusedByteArray(bytes.data(), bytes.starts()[row], bytes.length(row)),
              level,
              definition);
    } else if (vector.isNull(row)) {
      if (required) {
        throw SluiceException.userError(
            "A map in column "
                + name
                + " has a NULL key, which Parquet cannot store. Leave that entry out.");
      }
      writeAbsent(level, definition - 1);
    } else if (vector instanceof DoubleVector doubles) {
      writeDouble(requireNonNull(leaf), doubles.values()[row], level);
    } else if (vector instanceof WideDecimalVector decimals) {
      writeWide(requireNonNull(leaf), requireNonNull(decimals.values()[row]), level);
    } else if (vector instanceof ArrayVector arrays) {
      writeEntries(arrays.starts()[row], arrays.ends()[row], level);
    } else if (vector instanceof MapVector maps) {
      writeEntries(maps.starts()[row], maps.ends()[row], level);
    } else {
      for (Shredder child : children) {
        child.write(row, level);
      }
    }
  }

  private void writeEntries(int from, int to, int level) {
    if (from == to) {
      writeAbsent(level, definition);
    }
    for (int entry = from; entry < to; entry++) {
      for (Shredder child : children) {
        child.write(entry, entry == from ? level : repetition + 1);
      }
    }
  }

  private void writeAbsent(int level, int reached) {
    if (leaf != null) {
      leaf.writeNull(level, reached);
    }
    for (Shredder child : children) {
      child.writeAbsent(level, reached);
    }
  }

  private void writeLong(ColumnWriter out, long value, int level) {
    switch (physical) {
      case BOOLEAN -> out.write(value != 0, level, definition);
      case INT32 -> out.write(Math.toIntExact(value), level, definition);
      case INT64 -> out.write(value, level, definition);
      default -> writeWide(out, BigInteger.valueOf(value), level);
    }
  }

  private void writeDouble(ColumnWriter out, double value, int level) {
    if (type.kind() == Type.Kind.FLOAT) {
      out.write((float) value, level, definition);
    } else {
      out.write(value, level, definition);
    }
  }

  private void writeWide(ColumnWriter out, BigInteger value, int level) {
    ByteBuffer bytes = ByteBuffer.allocate(WrittenSchema.WIDE_DECIMAL_BYTES);
    bytes.putLong(value.shiftRight(Long.SIZE).longValue()).putLong(value.longValue());
    out.write(Binary.fromConstantByteArray(bytes.array()), level, definition);
  }
}
