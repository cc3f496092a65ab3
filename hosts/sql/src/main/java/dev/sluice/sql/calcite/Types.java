package dev.sluice.sql.calcite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.logical.CommonType;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's types for Sluice's, and back. To Calcite every string is unbounded UTF-8 and every
 * timestamp has microseconds, so no conversion that it adds can pad, cut or round.
 */
public final class Types extends JavaTypeFactoryImpl {
  Types() {
    super(TypeSystem.INSTANCE);
  }

  /** Sluice's type. An interval is a BIGINT of months or microseconds, and NULL is a string. */
  public static Type toSluice(RelDataType type) {
    if (type instanceof OpaqueType opaque) {
      return opaque.type;
    } else if (SqlTypeUtil.isInterval(type)) {
      return Type.BIGINT;
    }
    return switch (type.getSqlTypeName()) {
      case BOOLEAN -> Type.BOOLEAN;
      case TINYINT -> Type.TINYINT;
      case SMALLINT -> Type.SMALLINT;
      case INTEGER -> Type.INT;
      case BIGINT -> Type.BIGINT;
      case REAL -> Type.FLOAT;
      case FLOAT, DOUBLE -> Type.DOUBLE;
      case DECIMAL -> Type.decimal(Math.max(type.getPrecision(), type.getScale()), type.getScale());
      case CHAR, VARCHAR, NULL, UNKNOWN, SYMBOL -> Type.STRING;
      case BINARY, VARBINARY -> Type.BINARY;
      case DATE -> Type.DATE;
      case TIMESTAMP -> Type.TIMESTAMP;
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE, TIMESTAMP_TZ -> Type.INSTANT;
      case ARRAY, MULTISET -> Type.array(toSluice(requireNonNull(type.getComponentType())));
      case MAP ->
          Type.map(
              toSluice(requireNonNull(type.getKeyType())),
              toSluice(requireNonNull(type.getValueType())));
      case ROW ->
          Type.struct(
              type.getFieldList().stream()
                  .map(field -> new Column(field.getName(), toSluice(field.getType())))
                  .toList());
      default ->
          throw new SluiceException(
              SluiceException.Kind.UNSUPPORTED,
              "The type "
                  + type.getSqlTypeName()
                  + " is not supported. Use a string, a number or a timestamp in its place.");
    };
  }

  /** Calcite's type. */
  public RelDataType toCalcite(Type type, boolean nullable) {
    RelDataType plain =
        switch (type.kind()) {
          case INT -> createSqlType(SqlTypeName.INTEGER);
          case FLOAT -> createSqlType(SqlTypeName.REAL);
          case DECIMAL -> createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale());
          case INSTANT -> createSqlType(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
          case ARRAY -> createArrayType(toCalcite(type.child(0), true), -1);
          case MAP ->
              createMapType(toCalcite(type.child(0), false), toCalcite(type.child(1), true));
          case STRUCT ->
              createStructType(
                  StructKind.PEEK_FIELDS_NO_EXPAND,
                  type.fields().stream().map(field -> toCalcite(field.type(), true)).toList(),
                  type.fields().stream().map(Column::name).toList());
          case BITMAP, UNSUPPORTED -> new OpaqueType(type, nullable);
          default -> createSqlType(SqlTypeName.valueOf(type.kind().name()));
        };
    return enforceTypeWithNullability(plain, nullable);
  }

  /** The row type of some columns. */
  public RelDataType rowOf(List<Column> columns) {
    return createStructType(
        columns.stream().map(column -> toCalcite(column.type(), column.nullable())).toList(),
        columns.stream().map(Column::name).toList());
  }

  @Override
  public Charset getDefaultCharset() {
    return UTF_8;
  }

  @Override
  public RelDataType createSqlType(SqlTypeName name, int precision) {
    return switch (name) {
      case CHAR, VARCHAR ->
          super.createSqlType(SqlTypeName.VARCHAR, RelDataType.PRECISION_NOT_SPECIFIED);
      case BINARY, VARBINARY ->
          super.createSqlType(SqlTypeName.VARBINARY, RelDataType.PRECISION_NOT_SPECIFIED);
      case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          super.createSqlType(name, TypeSystem.TIME_DIGITS);
      default -> super.createSqlType(name, precision);
    };
  }

  @Override
  public RelDataType createTypeWithNullability(RelDataType type, boolean nullable) {
    return type instanceof OpaqueType opaque
        ? canonize(new OpaqueType(opaque.type, nullable))
        : super.createTypeWithNullability(type, nullable);
  }

  @Override
  public RelDataType enforceTypeWithNullability(RelDataType type, boolean nullable) {
    return type instanceof OpaqueType
        ? createTypeWithNullability(type, nullable)
        : super.enforceTypeWithNullability(type, nullable);
  }

  @Override
  public @Nullable RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
    List<RelDataType> known = types.stream().filter(type -> !SqlTypeUtil.isNull(type)).toList();
    boolean nullable = types.stream().anyMatch(RelDataType::isNullable);
    boolean opaque = known.stream().anyMatch(OpaqueType.class::isInstance);
    if (opaque || (!known.isEmpty() && known.stream().allMatch(SqlTypeUtil::isNumeric))) {
      Optional<Type> common = Optional.of(toSluice(known.get(0)));
      for (RelDataType type : known) {
        common = common.flatMap(sofar -> CommonType.of(sofar, toSluice(type)));
      }
      return common.map(type -> toCalcite(type, nullable)).orElse(null);
    }
    return super.leastRestrictive(types, rule);
  }
}
