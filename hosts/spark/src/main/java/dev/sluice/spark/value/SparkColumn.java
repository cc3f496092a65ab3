package dev.sluice.spark.value;

import dev.sluice.spi.data.ArrayVector;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.MapVector;
import dev.sluice.spi.data.StructVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.WideDecimalVector;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Spark's view of a vector, over the vector's own arrays. */
public final class SparkColumn extends ColumnVector {
  private final Vector flat;
  private final int size;
  private final int @Nullable [] ids;
  private final List<SparkColumn> children;

  private SparkColumn(Vector vector) {
    super(SparkTypes.toSpark(vector.type()));
    size = vector.size();
    if (vector instanceof DictionaryVector encoded && !vector.type().isNested()) {
      flat = encoded.dictionary();
      ids = encoded.ids();
    } else {
      flat = vector.flatten();
      ids = null;
    }
    children = parts(flat).stream().map(SparkColumn::new).toList();
  }

  /** A view of a batch, valid for as long as the batch is. */
  public static ColumnarBatch view(LoadedBatch batch) {
    return new ColumnarBatch(
        batch.columns().stream().map(SparkColumn::new).toArray(ColumnVector[]::new),
        batch.rowCount());
  }

  @Override
  public void close() {}

  @Override
  public boolean hasNull() {
    return numNulls() > 0;
  }

  @Override
  public int numNulls() {
    return (int) IntStream.range(0, size).filter(this::isNullAt).count();
  }

  @Override
  public boolean isNullAt(int row) {
    return flat instanceof LongVector longs ? longs.isNull(entry(row)) : flat.isNull(entry(row));
  }

  @Override
  public boolean getBoolean(int row) {
    return getLong(row) != 0;
  }

  @Override
  public byte getByte(int row) {
    return (byte) getLong(row);
  }

  @Override
  public short getShort(int row) {
    return (short) getLong(row);
  }

  @Override
  public int getInt(int row) {
    return (int) getLong(row);
  }

  @Override
  public long getLong(int row) {
    return ((LongVector) flat).values()[entry(row)];
  }

  @Override
  public float getFloat(int row) {
    return (float) getDouble(row);
  }

  @Override
  public double getDouble(int row) {
    return ((DoubleVector) flat).values()[entry(row)];
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    if (isNullAt(row)) {
      return null;
    }
    return precision <= WideDecimalVector.LONG_DIGITS
        ? Decimal.createUnsafe(getLong(row), precision, scale)
        : Decimal.apply((BigDecimal) flat.get(entry(row)), precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    BytesVector strings = (BytesVector) flat;
    int entry = entry(row);
    return strings.isNull(entry)
        ? null
        : UTF8String.fromBytes(strings.data(), strings.starts()[entry], strings.length(entry));
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    return (byte[]) flat.get(entry(row));
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    ArrayVector arrays = (ArrayVector) flat;
    return arrays.isNull(row)
        ? null
        : new ColumnarArray(
            getChild(0), arrays.starts()[row], arrays.ends()[row] - arrays.starts()[row]);
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    MapVector maps = (MapVector) flat;
    return maps.isNull(row)
        ? null
        : new ColumnarMap(
            getChild(0), getChild(1), maps.starts()[row], maps.ends()[row] - maps.starts()[row]);
  }

  @Override
  public ColumnVector getChild(int index) {
    return children.get(index);
  }

  private int entry(int row) {
    return ids == null ? row : ids[row];
  }

  private static List<Vector> parts(Vector flat) {
    if (flat instanceof ArrayVector arrays) {
      return List.of(arrays.elements());
    } else if (flat instanceof MapVector maps) {
      return List.of(maps.keys(), maps.values());
    }
    return flat instanceof StructVector structs ? structs.fields() : List.of();
  }
}
