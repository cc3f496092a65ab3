package dev.sluice.spark.value;

import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Takes values out of Spark's rows. */
public final class SparkValues {
  private SparkValues() {}

  /** One of Spark's internal values, such as a literal's, as the object that the SPI uses. */
  public static @Nullable Object toObject(Type type, @Nullable Object value) {
    VectorBuilder builder = VectorBuilder.of(type, 1);
    append(builder, type, new GenericInternalRow(new Object[] {value}), 0);
    return builder.build().get(0);
  }

  /** Appends a field of a row, or an element of an array. */
  public static void append(VectorBuilder into, Type type, SpecializedGetters from, int index) {
    if (from.isNullAt(index)) {
      into.appendNull();
      return;
    }
    switch (type.kind()) {
      case BOOLEAN -> into.appendLong(from.getBoolean(index) ? 1 : 0);
      case TINYINT -> into.appendLong(from.getByte(index));
      case SMALLINT -> into.appendLong(from.getShort(index));
      case INT, DATE -> into.appendLong(from.getInt(index));
      case BIGINT, TIMESTAMP, INSTANT -> into.appendLong(from.getLong(index));
      case FLOAT -> into.appendDouble(from.getFloat(index));
      case DOUBLE -> into.appendDouble(from.getDouble(index));
      case DECIMAL ->
          into.append(from.getDecimal(index, type.precision(), type.scale()).toJavaBigDecimal());
      case CHAR -> appendText(into, from.getUTF8String(index).trimRight());
      case VARCHAR -> appendText(into, from.getUTF8String(index));
      case BINARY, BITMAP, UNSUPPORTED -> into.append(from.getBinary(index));
      case ARRAY -> {
        appendElements(into.child(0), type.child(0), from.getArray(index));
        into.endRow();
      }
      case MAP -> {
        MapData map = from.getMap(index);
        appendElements(into.child(0), type.child(0), map.keyArray());
        appendElements(into.child(1), type.child(1), map.valueArray());
        into.endRow();
      }
      case STRUCT -> {
        InternalRow struct = from.getStruct(index, type.fields().size());
        for (int field = 0; field < type.fields().size(); field++) {
          append(into.child(field), type.child(field), struct, field);
        }
        into.endRow();
      }
    }
  }

  private static void appendText(VectorBuilder into, UTF8String text) {
    into.appendBytes(text.getBytes(), 0, text.numBytes());
  }

  private static void appendElements(VectorBuilder into, Type type, ArrayData elements) {
    for (int i = 0; i < elements.numElements(); i++) {
      append(into, type, elements, i);
    }
  }
}
