package dev.sluice.sql.calcite;

import dev.sluice.spi.type.Type;
import java.math.RoundingMode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Sluice's limits and result types, where Calcite's defaults would refuse or round. */
final class TypeSystem extends RelDataTypeSystemImpl {
  static final TypeSystem INSTANCE = new TypeSystem();
  static final int TIME_DIGITS = 6;
  private static final int QUOTIENT_DIGITS = 12;

  @Override
  public int getMaxPrecision(SqlTypeName name) {
    return switch (name) {
      case DECIMAL -> Type.MAX_DECIMAL_PRECISION;
      case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE, TIMESTAMP_TZ -> TIME_DIGITS;
      case CHAR, VARCHAR, BINARY, VARBINARY -> Integer.MAX_VALUE;
      default -> super.getMaxPrecision(name);
    };
  }

  @Override
  public int getMaxScale(SqlTypeName name) {
    return name == SqlTypeName.DECIMAL ? Type.MAX_DECIMAL_PRECISION : super.getMaxScale(name);
  }

  @Override
  public int getDefaultPrecision(SqlTypeName name) {
    if (name == SqlTypeName.DECIMAL) {
      return Type.parse("decimal").precision();
    }
    // So that INTERVAL '100' DAY needs no DAY(3).
    return SqlTypeName.INTERVAL_TYPES.contains(name) ? 9 : super.getDefaultPrecision(name);
  }

  @Override
  public RoundingMode roundingMode() {
    return RoundingMode.HALF_UP;
  }

  /** Calcite would keep only six digits of a ratio of two sums. */
  @Override
  public @Nullable RelDataType deriveDecimalDivideType(
      RelDataTypeFactory factory, RelDataType dividend, RelDataType divisor) {
    if (super.deriveDecimalDivideType(factory, dividend, divisor) == null) {
      return null;
    }
    int scale = Math.max(QUOTIENT_DIGITS, dividend.getScale());
    int precision = dividend.getPrecision() - dividend.getScale() + divisor.getScale() + scale;
    return factory.createSqlType(
        SqlTypeName.DECIMAL, Math.min(precision, Type.MAX_DECIMAL_PRECISION), scale);
  }

  @Override
  public RelDataType deriveSumType(RelDataTypeFactory factory, RelDataType argument) {
    RelDataType sum = argument;
    if (SqlTypeUtil.isDecimal(argument)) {
      sum =
          factory.createSqlType(
              SqlTypeName.DECIMAL, Type.MAX_DECIMAL_PRECISION, argument.getScale());
    } else if (SqlTypeUtil.isNumeric(argument)) {
      sum =
          factory.createSqlType(
              SqlTypeUtil.isIntType(argument) ? SqlTypeName.BIGINT : SqlTypeName.DOUBLE);
    }
    return factory.createTypeWithNullability(sum, argument.isNullable());
  }

  @Override
  public RelDataType deriveAvgAggType(RelDataTypeFactory factory, RelDataType argument) {
    return factory.createTypeWithNullability(
        factory.createSqlType(SqlTypeName.DOUBLE), argument.isNullable());
  }

  @Override
  public RelDataType deriveCovarType(
      RelDataTypeFactory factory, RelDataType first, RelDataType second) {
    return deriveAvgAggType(factory, first);
  }
}
