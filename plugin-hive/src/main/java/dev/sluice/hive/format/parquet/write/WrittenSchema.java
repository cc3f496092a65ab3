package dev.sluice.hive.format.parquet.write;

import dev.sluice.spi.data.WideDecimalVector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** The Parquet schema of a table's columns: standard layouts, and all optional but a map's key. */
final class WrittenSchema {
  static final int WIDE_DECIMAL_BYTES = 16;

  private WrittenSchema() {}

  static MessageType of(List<Column> columns) {
    return new MessageType("table", fields(columns));
  }

  static PrimitiveTypeName physical(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> PrimitiveTypeName.BOOLEAN;
      case TINYINT, SMALLINT, INT, DATE -> PrimitiveTypeName.INT32;
      case BIGINT, TIMESTAMP, INSTANT -> PrimitiveTypeName.INT64;
      case FLOAT -> PrimitiveTypeName.FLOAT;
      case DOUBLE -> PrimitiveTypeName.DOUBLE;
      case DECIMAL ->
          type.precision() <= 9
              ? PrimitiveTypeName.INT32
              : type.precision() <= WideDecimalVector.LONG_DIGITS
                  ? PrimitiveTypeName.INT64
                  : PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
      default -> PrimitiveTypeName.BINARY;
    };
  }

  private static List<org.apache.parquet.schema.Type> fields(List<Column> columns) {
    return columns.stream()
        .map(column -> field(column.name(), column.type(), Repetition.OPTIONAL))
        .toList();
  }

  private static org.apache.parquet.schema.Type field(
      String name, Type type, Repetition repetition) {
    return switch (type.kind()) {
      case ARRAY ->
          Types.list(repetition)
              .element(field("element", type.child(0), Repetition.OPTIONAL))
              .named(name);
      case MAP ->
          Types.map(repetition)
              .key(field("key", type.child(0), Repetition.REQUIRED))
              .value(field("value", type.child(1), Repetition.OPTIONAL))
              .named(name);
      case STRUCT ->
          new org.apache.parquet.schema.GroupType(repetition, name, fields(type.fields()));
      default ->
          Types.primitive(physical(type), repetition)
              .length(
                  physical(type) == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY ? WIDE_DECIMAL_BYTES : 0)
              .as(annotation(type))
              .named(name);
    };
  }

  private static @Nullable LogicalTypeAnnotation annotation(Type type) {
    return switch (type.kind()) {
      case TINYINT -> LogicalTypeAnnotation.intType(8, true);
      case SMALLINT -> LogicalTypeAnnotation.intType(16, true);
      case DECIMAL -> LogicalTypeAnnotation.decimalType(type.scale(), type.precision());
      case CHAR, VARCHAR -> LogicalTypeAnnotation.stringType();
      case DATE -> LogicalTypeAnnotation.dateType();
      case TIMESTAMP, INSTANT ->
          LogicalTypeAnnotation.timestampType(type.kind() == Type.Kind.INSTANT, TimeUnit.MICROS);
      default -> null;
    };
  }
}
