package dev.sluice.sql.calcite;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.logical.CommonType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeCoercionRule;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SelectNamespace;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlMonotonicity;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.implicit.TypeCoercionImpl;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, with what Sluice's SQL adds to it or takes away. */
final class Validator extends SqlValidatorImpl {
  private static final Config CONFIG =
      Config.DEFAULT
          .withIdentifierExpansion(true)
          .withConformance(SqlConformanceEnum.LENIENT)
          .withTypeCoercionFactory(Coercion::new);

  /** Other names of functions that need no parentheses, such as USER, are left to columns. */
  private static final Set<String> CLOCKS =
      Set.of("current_date", "current_timestamp", "localtimestamp");

  private static final Map<String, SqlOperator> DATE_STEPS =
      Map.of("DATE_ADD", SqlStdOperatorTable.PLUS, "DATE_SUB", SqlStdOperatorTable.MINUS);

  /** The functions that Calcite rewrites to a CASE which repeats their operands. */
  private static final Set<String> REPEATING =
      Set.of("nullif", "greatest", "least", "nvl2", "decode");

  private static final int MAX_REPEATING = 6;
  private static final int MAX_GROUPING_SETS = 4096;

  private int repeating;

  Validator(CalciteCatalogReader catalog) {
    super(new Operators(), catalog, catalog.getTypeFactory(), CONFIG);
  }

  @Override
  public @Nullable SqlCall makeNullaryCall(SqlIdentifier id) {
    return id.isSimple() && CLOCKS.contains(id.getSimple().toLowerCase(Locale.ROOT))
        ? super.makeNullaryCall(id)
        : null;
  }

  /** Also lets a boolean be cast to a number. */
  @Override
  public SqlTypeMappingRule getTypeMappingRule() {
    return SqlTypeCoercionRule.lenientInstance();
  }

  /** Refuses nesting that would make Calcite's rewriting take for ever. */
  @Override
  protected @Nullable SqlNode performUnconditionalRewrites(
      @Nullable SqlNode node, boolean underFrom) {
    int step =
        node instanceof SqlCall call
                && REPEATING.contains(call.getOperator().getName().toLowerCase(Locale.ROOT))
            ? 1
            : 0;
    repeating += step;
    if (repeating > MAX_REPEATING) {
      throw new SluiceException(
          SluiceException.Kind.LIMIT_EXCEEDED,
          "Calls of nullif, greatest, least, nvl2 and decode nest more than "
              + MAX_REPEATING
              + " deep. Name an inner result in a subquery.");
    }
    if (node instanceof SqlSelect select
        && select.getGroup() != null
        && groupingSets(select.getGroup()) > MAX_GROUPING_SETS) {
      throw new SluiceException(
          SluiceException.Kind.LIMIT_EXCEEDED,
          "GROUP BY makes more than "
              + MAX_GROUPING_SETS
              + " grouping sets, and each reads the input. List those that you need in GROUPING SETS.");
    }
    SqlNode rewritten = super.performUnconditionalRewrites(node, underFrom);
    repeating -= step;
    return rewritten;
  }

  private static double groupingSets(SqlNode group) {
    if (group instanceof SqlNodeList items) {
      return items.stream().mapToDouble(Validator::groupingSets).reduce(1, (a, b) -> a * b);
    }
    List<SqlNode> parts = group instanceof SqlCall call ? call.getOperandList() : List.of();
    return switch (group.getKind()) {
      case CUBE -> Math.pow(2, parts.size());
      case ROLLUP -> parts.size() + 1;
      case GROUPING_SETS -> parts.stream().mapToDouble(Validator::groupingSets).sum();
      case GROUP_BY_DISTINCT -> groupingSets(SqlNodeList.of(group.getParserPosition(), parts));
      default -> 1;
    };
  }

  /** Only streams need monotonicity, and asking doubles the work with each nested query. */
  @Override
  protected SelectNamespace createSelectNamespace(SqlSelect select, SqlNode enclosing) {
    return new SelectNamespace(this, select, enclosing) {
      @Override
      public SqlMonotonicity getMonotonicity(String column) {
        return SqlMonotonicity.NOT_MONOTONIC;
      }
    };
  }

  @Override
  protected void validateSelect(SqlSelect select, RelDataType targetRowType) {
    CommonColumns.resolve(select, this);
    super.validateSelect(select, targetRowType);
    CommonColumns.spellOut(select.getFrom(), this);
  }

  @Override
  public RelDataType deriveType(SqlValidatorScope scope, SqlNode node) {
    if (node instanceof SqlBasicCall call
        && call.operandCount() == 2
        && getValidatedNodeTypeIfKnown(call) == null) {
      SqlOperator sign = DATE_STEPS.get(call.getOperator().getName());
      if (sign != null && SqlTypeUtil.isInterval(deriveType(scope, call.operand(1)))) {
        call.setOperator(sign);
      }
      if (call.isA(Set.of(SqlKind.PLUS, SqlKind.MINUS))) {
        extendDateArithmetic(scope, call);
      } else if (call.getKind() == SqlKind.EXTRACT
          && SqlTypeUtil.isCharacter(deriveType(scope, call.operand(1)))) {
        castToTimestamp(call, 1);
      } else if (call.isA(Set.of(SqlKind.IN, SqlKind.NOT_IN)) && isInBitmaps(scope, call)) {
        setValidatedNodeType(call, ((Types) typeFactory).toCalcite(Type.BOOLEAN, true));
      }
    }
    return super.deriveType(scope, node);
  }

  /** Adds days to dates, subtracts dates, and keeps the hours that are added to a date. */
  private void extendDateArithmetic(SqlValidatorScope scope, SqlBasicCall call) {
    if (!SqlTypeUtil.isDate(deriveType(scope, call.operand(0)))) {
      return;
    }
    RelDataType right = deriveType(scope, call.operand(1));
    boolean adds = call.getKind() == SqlKind.PLUS;
    SqlIntervalQualifier interval = right.getIntervalQualifier();
    if (SqlTypeUtil.isIntType(right)) {
      call.setOperator(new BuiltinOperator(adds ? "date_add" : "date_sub"));
    } else if (SqlTypeUtil.isDate(right) && !adds) {
      call.setOperator(new BuiltinOperator("datediff"));
    } else if (interval != null
        && !interval.isYearMonth()
        && !(interval.isSingleDatetimeField()
            && Set.of(TimeUnit.DAY, TimeUnit.WEEK).contains(interval.getStartUnit()))) {
      castToTimestamp(call, 0);
    }
  }

  private void castToTimestamp(SqlCall call, int operand) {
    SqlNode timestamp =
        SqlTypeUtil.convertTypeToSpec(typeFactory.createSqlType(SqlTypeName.TIMESTAMP));
    call.setOperand(
        operand,
        SqlStdOperatorTable.CAST.createCall(
            call.getParserPosition(), call.operand(operand), timestamp));
  }

  private boolean isInBitmaps(SqlValidatorScope scope, SqlCall call) {
    SqlNode right = call.operand(1);
    if (right instanceof SqlNodeList) {
      return false;
    }
    RelDataType rows = deriveType(scope, right);
    return rows.isStruct()
        && rows.getFieldCount() == 1
        && rows.getFieldList().get(0).getType() instanceof OpaqueType opaque
        && opaque.type.equals(Type.BITMAP)
        && deriveType(scope, call.operand(0)) != null;
  }

  /** Compares numbers in their {@link CommonType}, and reads a string beside an integer whole. */
  private static final class Coercion extends TypeCoercionImpl {
    Coercion(RelDataTypeFactory types, SqlValidator validator) {
      super(types, validator);
    }

    @Override
    public @Nullable RelDataType commonTypeForBinaryComparison(
        @Nullable RelDataType a, @Nullable RelDataType b) {
      if (a == null || b == null) {
        return null;
      } else if (SqlTypeUtil.isNumeric(a) && SqlTypeUtil.isNumeric(b)) {
        return factory.leastRestrictive(List.of(a, b));
      }
      RelDataType common = super.commonTypeForBinaryComparison(a, b);
      return common != null
              && SqlTypeUtil.isIntType(common)
              && (SqlTypeUtil.isCharacter(a) || SqlTypeUtil.isCharacter(b))
          ? ((Types) factory).toCalcite(Type.BIGINT, common.isNullable())
          : common;
    }
  }
}
