package dev.sluice.sql.calcite;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlCastFunction;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.jspecify.annotations.Nullable;

/** Keeps Calcite from rewriting calls that Sluice computes as they stand. */
final class Convertlets implements SqlRexConvertletTable {
  @Override
  public @Nullable SqlRexConvertlet get(SqlCall call) {
    SqlOperator operator = call.getOperator();
    if (operator instanceof Placeholder || operator instanceof BuiltinOperator) {
      return (context, same) -> plain(context, call, operator, call.getOperandList());
    }
    return switch (call.getKind()) {
      case CAST, SAFE_CAST ->
          call.operandCount() == 2
                  && call.operand(1) instanceof SqlDataTypeSpec
                  && !SqlUtil.isNullLiteral(call.operand(0), false)
              ? Convertlets::cast
              : StandardConvertletTable.INSTANCE.get(call);
      case IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM, VAR_POP, VAR_SAMP, STDDEV_POP, STDDEV_SAMP ->
          (context, same) -> plain(context, call, operator, call.getOperandList());
      case TIMESTAMP_ADD, TIMESTAMP_DIFF ->
          call.operand(0) instanceof SqlIntervalQualifier
              ? Convertlets::timeArithmetic
              : StandardConvertletTable.INSTANCE.get(call);
      default -> StandardConvertletTable.INSTANCE.get(call);
    };
  }

  private static RexNode plain(
      SqlRexContext context, SqlCall call, SqlOperator operator, List<SqlNode> operands) {
    List<RexNode> converted = operands.stream().map(context::convertExpression).toList();
    RexBuilder builder = context.getRexBuilder();
    RelDataType type = context.getValidator().getValidatedNodeTypeIfKnown(call);
    return type == null
        ? builder.makeCall(operator, converted)
        : builder.makeCall(type, operator, converted);
  }

  /** Calcite would convert a literal itself, and knows no length of a string. */
  private static RexNode cast(SqlRexContext context, SqlCall call) {
    RexBuilder builder = context.getRexBuilder();
    RexNode value = context.convertExpression(call.operand(0));
    SqlDataTypeSpec spec = call.operand(1);
    boolean safe = call.getKind() == SqlKind.SAFE_CAST;
    RelDataType type =
        SqlCastFunction.deriveType(
            context.getTypeFactory(),
            value.getType(),
            spec.deriveType(context.getValidator()),
            safe);
    RexNode cast = builder.makeAbstractCast(call.getParserPosition(), type, value, safe);
    if (SqlTypeUtil.isCharacter(type)
        && spec.getTypeNameSpec() instanceof SqlBasicTypeNameSpec name
        && name.getPrecision() >= 0) {
      RexNode length = builder.makeExactLiteral(BigDecimal.valueOf(name.getPrecision()));
      return builder.makeCall(type, new BuiltinOperator("left"), List.of(cast, length));
    }
    return cast;
  }

  private static RexNode timeArithmetic(SqlRexContext context, SqlCall call) {
    SqlIntervalQualifier unit = call.operand(0);
    String name = Objects.requireNonNullElse(unit.timeFrameName, unit.getUnit().name());
    return plain(
        context,
        call,
        new BuiltinOperator(call.getKind() == SqlKind.TIMESTAMP_ADD ? "$time_add" : "$time_diff"),
        List.of(
            SqlLiteral.createCharString(name, unit.getParserPosition()),
            call.operand(1),
            call.operand(2)));
  }
}
