package dev.sluice.spark.value;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;

/** Sluice's types as Spark's, and back. */
public final class SparkTypes {
  private static final List<Type> PLAIN =
      List.of(
          Type.BOOLEAN,
          Type.TINYINT,
          Type.SMALLINT,
          Type.INT,
          Type.BIGINT,
          Type.FLOAT,
          Type.DOUBLE,
          Type.STRING,
          Type.BINARY,
          Type.DATE,
          Type.TIMESTAMP,
          Type.INSTANT);

  private SparkTypes() {}

  /** A column of an unsupported type shows as binary, and fails the scan that reads it. */
  public static DataType toSpark(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> DataTypes.BooleanType;
      case TINYINT -> DataTypes.ByteType;
      case SMALLINT -> DataTypes.ShortType;
      case INT -> DataTypes.IntegerType;
      case BIGINT -> DataTypes.LongType;
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case DECIMAL -> DataTypes.createDecimalType(type.precision(), type.scale());
      case CHAR, VARCHAR -> DataTypes.StringType;
      case BINARY, BITMAP, UNSUPPORTED -> DataTypes.BinaryType;
      case DATE -> DataTypes.DateType;
      case TIMESTAMP -> DataTypes.TimestampNTZType;
      case INSTANT -> DataTypes.TimestampType;
      case ARRAY -> DataTypes.createArrayType(toSpark(type.child(0)));
      case MAP -> DataTypes.createMapType(toSpark(type.child(0)), toSpark(type.child(1)));
      case STRUCT -> toSpark(type.fields());
    };
  }

  public static StructType toSpark(List<Column> columns) {
    return DataTypes.createStructType(
        columns.stream()
            .map(
                column ->
                    DataTypes.createStructField(
                        column.name(), toSpark(column.type()), column.nullable()))
            .toList());
  }

  /** The type of a column that Spark creates. */
  public static Type fromSpark(DataType type) {
    if (type instanceof DecimalType decimal) {
      return Type.decimal(decimal.precision(), decimal.scale());
    } else if (type instanceof VarcharType varchar) {
      return Type.varchar(varchar.length());
    } else if (type instanceof CharType character) {
      return Type.character(character.length());
    } else if (type instanceof ArrayType array) {
      return Type.array(fromSpark(array.elementType()));
    } else if (type instanceof MapType map) {
      return Type.map(fromSpark(map.keyType()), fromSpark(map.valueType()));
    } else if (type instanceof StructType struct) {
      return Type.struct(
          Arrays.stream(struct.fields())
              .map(field -> new Column(field.name(), fromSpark(field.dataType())))
              .toList());
    }
    return PLAIN.stream()
        .filter(plain -> toSpark(plain).equals(type))
        .findFirst()
        .orElseThrow(
            () ->
                new SluiceException(
                    SluiceException.Kind.UNSUPPORTED,
                    "Sluice has no type like Spark's "
                        + type.sql()
                        + ". Cast the column to another type."));
  }
}
