package dev.sluice.olap.column;

import static java.util.Objects.requireNonNull;

import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.Encoder;
import dev.sluice.spi.data.ArrayVector;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.Layout;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.MapVector;
import dev.sluice.spi.data.StructVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Stores each array, map or struct as one string of bytes. */
final class NestedValues {
  private NestedValues() {}

  static Vector store(Vector values) {
    VectorBuilder stored = VectorBuilder.of(Type.BINARY, values.size());
    Encoder value = new Encoder();
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        stored.appendNull();
      } else {
        value.clear();
        write(value, values, row);
        stored.appendBytes(value.array(), 0, value.size());
      }
    }
    return stored.build();
  }

  static Vector restore(Type type, BytesVector stored) {
    VectorBuilder values = VectorBuilder.of(type, stored.size());
    for (int row = 0; row < stored.size(); row++) {
      if (stored.isNull(row)) {
        values.appendNull();
      } else {
        read(new Decoder(stored.data(), stored.starts()[row], stored.ends()[row]), type, values);
      }
    }
    return values.build();
  }

  private static void write(Encoder out, Vector values, int row) {
    if (values instanceof DictionaryVector encoded) {
      write(out, encoded.dictionary(), encoded.ids()[row]);
    } else if (values instanceof ConstantVector constant) {
      write(out, constant.value(), 0);
    } else if (values.isNull(row)) {
      out.writeBoolean(false);
    } else {
      writePresent(out.writeBoolean(true), values, row);
    }
  }

  private static void writePresent(Encoder out, Vector values, int row) {
    if (values.type().kind() == Type.Kind.DECIMAL) {
      out.writeBytes(((BigDecimal) requireNonNull(values.get(row))).unscaledValue().toByteArray());
    } else if (values instanceof LongVector longs) {
      out.writeSigned(longs.values()[row]);
    } else if (values instanceof DoubleVector doubles) {
      out.writeLong(Double.doubleToLongBits(doubles.values()[row]));
    } else if (values instanceof BytesVector bytes) {
      out.writeBytes(bytes.data(), bytes.starts()[row], bytes.ends()[row]);
    } else if (values instanceof ArrayVector arrays) {
      writeEntries(out, List.of(arrays.elements()), arrays.starts()[row], arrays.ends()[row]);
    } else if (values instanceof MapVector maps) {
      writeEntries(out, List.of(maps.keys(), maps.values()), maps.starts()[row], maps.ends()[row]);
    } else {
      ((StructVector) values).fields().forEach(field -> write(out, field, row));
    }
  }

  private static void writeEntries(Encoder out, List<Vector> parts, int from, int to) {
    out.writeVarint(to - from);
    for (int entry = from; entry < to; entry++) {
      for (Vector part : parts) {
        write(out, part, entry);
      }
    }
  }

  private static void read(Decoder in, Type type, VectorBuilder out) {
    if (!in.readBoolean()) {
      out.appendNull();
    } else if (type.isNested()) {
      for (int left = type.kind() == Type.Kind.STRUCT ? 1 : in.readLength(); left > 0; left--) {
        for (int field = 0; field < type.fields().size(); field++) {
          read(in, type.child(field), out.child(field));
        }
      }
      out.endRow();
    } else if (type.kind() == Type.Kind.DECIMAL) {
      out.appendUnscaled(new BigInteger(in.readBytes()));
    } else if (type.isFloating()) {
      out.appendDouble(Double.longBitsToDouble(in.readLong()));
    } else if (Layout.of(type) == Layout.LONG) {
      out.appendLong(in.readSigned());
    } else {
      int length = in.readLength();
      int start = in.skip(length);
      out.appendBytes(in.array(), start, start + length);
    }
  }
}
