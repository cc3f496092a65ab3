package dev.sluice.hive.format.parquet.schema;

import dev.sluice.hive.format.parquet.decode.ValueDecoder;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.spi.type.Type;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimestampType;
import org.jspecify.annotations.Nullable;

/** The type of a leaf's values, from its old or new annotation, and the form that stores them. */
record LeafType(Type type, Form form) {
  /** How stored values differ from those in a vector. */
  enum Form {
    LONG,
    BYTES,
    FLOAT,
    DOUBLE,
    FLOAT16,
    UNSIGNED_32,
    UNSIGNED_64,
    BIG_ENDIAN,
    DAYS,
    MILLIS,
    MICROS,
    NANOS,
    INT96,
    UUID
  }

  static LeafType of(SchemaElement leaf) {
    LogicalType logical = leaf.isSetLogicalType() ? leaf.logicalType : new LogicalType();
    if (logical.isSetDECIMAL()) {
      return decimal(leaf, logical.getDECIMAL().precision, logical.getDECIMAL().scale);
    } else if (leaf.converted_type == ConvertedType.DECIMAL) {
      return decimal(leaf, leaf.precision, leaf.scale);
    }
    return switch (leaf.type) {
      case BOOLEAN -> new LeafType(Type.BOOLEAN, Form.LONG);
      case FLOAT -> new LeafType(Type.FLOAT, Form.FLOAT);
      case DOUBLE -> new LeafType(Type.DOUBLE, Form.DOUBLE);
      case INT96 -> new LeafType(Type.TIMESTAMP, Form.INT96);
      case INT32 -> int32(leaf.converted_type, logical);
      case INT64 -> int64(leaf.converted_type, logical);
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> bytes(leaf, logical);
    };
  }

  private static LeafType decimal(SchemaElement leaf, int precision, int scale) {
    Type type =
        precision >= 1
                && precision <= Type.MAX_DECIMAL_PRECISION
                && scale >= 0
                && scale <= precision
            ? Type.decimal(precision, scale)
            : Type.unsupported("DECIMAL(" + precision + "," + scale + ")");
    return new LeafType(type, ValueDecoder.holdsBytes(leaf) ? Form.BIG_ENDIAN : Form.LONG);
  }

  private static LeafType int32(@Nullable ConvertedType converted, LogicalType logical) {
    if (converted == ConvertedType.DATE || logical.isSetDATE()) {
      return new LeafType(Type.DATE, Form.DAYS);
    } else if (isInteger(logical, 32, false) || converted == ConvertedType.UINT_32) {
      return new LeafType(Type.BIGINT, Form.UNSIGNED_32);
    } else if (isInteger(logical, 8, true) || converted == ConvertedType.INT_8) {
      return new LeafType(Type.TINYINT, Form.LONG);
    }
    boolean small =
        isInteger(logical, 16, true)
            || isInteger(logical, 8, false)
            || converted == ConvertedType.INT_16
            || converted == ConvertedType.UINT_8;
    return new LeafType(small ? Type.SMALLINT : Type.INT, Form.LONG);
  }

  private static LeafType int64(@Nullable ConvertedType converted, LogicalType logical) {
    if (logical.isSetTIMESTAMP()) {
      TimestampType time = logical.getTIMESTAMP();
      Form unit =
          time.unit.isSetMILLIS()
              ? Form.MILLIS
              : time.unit.isSetMICROS() ? Form.MICROS : Form.NANOS;
      return new LeafType(time.isAdjustedToUTC ? Type.INSTANT : Type.TIMESTAMP, unit);
    } else if (converted == ConvertedType.TIMESTAMP_MILLIS) {
      return new LeafType(Type.TIMESTAMP, Form.MILLIS);
    } else if (converted == ConvertedType.TIMESTAMP_MICROS) {
      return new LeafType(Type.TIMESTAMP, Form.MICROS);
    } else if (isInteger(logical, 64, false) || converted == ConvertedType.UINT_64) {
      return new LeafType(Type.decimal(20, 0), Form.UNSIGNED_64);
    }
    return new LeafType(Type.BIGINT, Form.LONG);
  }

  private static LeafType bytes(SchemaElement leaf, LogicalType logical) {
    BadFile.check(
        leaf.type == org.apache.parquet.format.Type.BYTE_ARRAY || leaf.type_length > 0,
        "a fixed-length column has no length");
    if (logical.isSetFLOAT16()) {
      return new LeafType(Type.FLOAT, Form.FLOAT16);
    } else if (logical.isSetUUID()) {
      return new LeafType(Type.STRING, Form.UUID);
    }
    ConvertedType converted = leaf.converted_type;
    boolean text =
        logical.isSetSTRING()
            || logical.isSetENUM()
            || logical.isSetJSON()
            || converted == ConvertedType.UTF8
            || converted == ConvertedType.ENUM
            || converted == ConvertedType.JSON;
    return new LeafType(text ? Type.STRING : Type.BINARY, Form.BYTES);
  }

  private static boolean isInteger(LogicalType logical, int bits, boolean signed) {
    return logical.isSetINTEGER()
        && logical.getINTEGER().bitWidth == bits
        && logical.getINTEGER().isSigned == signed;
  }
}
