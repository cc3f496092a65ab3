package dev.sluice.sql.translate;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.calcite.Operators;
import dev.sluice.sql.calcite.Placeholder;
import dev.sluice.sql.calcite.Types;
import dev.sluice.sql.logical.CommonType;
import dev.sluice.sql.logical.Op;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.logical.Terms;
import dev.sluice.sql.parser.MatchOperator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Translates Calcite's expressions over one row into terms. */
final class Expressions {
  private static final Map<SqlKind, Op> COMPARISONS =
      Map.of(
          SqlKind.EQUALS, Op.EQUAL,
          SqlKind.NOT_EQUALS, Op.NOT_EQUAL,
          SqlKind.LESS_THAN, Op.LESS,
          SqlKind.LESS_THAN_OR_EQUAL, Op.LESS_OR_EQUAL,
          SqlKind.GREATER_THAN, Op.GREATER,
          SqlKind.GREATER_THAN_OR_EQUAL, Op.GREATER_OR_EQUAL,
          SqlKind.IS_NOT_DISTINCT_FROM, Op.NOT_DISTINCT);

  private static final Map<SqlKind, Op> ARITHMETIC =
      Map.of(
          SqlKind.PLUS,
          Op.ADD,
          SqlKind.MINUS,
          Op.SUBTRACT,
          SqlKind.TIMES,
          Op.MULTIPLY,
          SqlKind.CHECKED_TIMES,
          Op.MULTIPLY,
          SqlKind.DIVIDE,
          Op.DIVIDE,
          SqlKind.MOD,
          Op.MODULO,
          SqlKind.MINUS_PREFIX,
          Op.NEGATE);

  private final RelOptCluster cluster;
  private final List<Ref> row;
  private final Map<Ref, Tokenizer> tokenizers;
  private final Map<RexOver, Term> windows = new HashMap<>();

  /** Reads input fields, and those of a correlation variable, from {@code row}. */
  Expressions(RelOptCluster cluster, List<Ref> row, Map<Ref, Tokenizer> tokenizers) {
    this.cluster = cluster;
    this.row = row;
    this.tokenizers = tokenizers;
  }

  RelOptCluster cluster() {
    return cluster;
  }

  /** Gives the value of a window function. */
  void define(RexOver over, Term value) {
    windows.put(over, value);
  }

  List<Term> translate(List<RexNode> expressions) {
    return expressions.stream().map(this::translate).toList();
  }

  Term condition(RexNode expression) {
    return Terms.convert(translate(expression), Type.BOOLEAN);
  }

  Term translate(RexNode expression) {
    if (SqlTypeUtil.isNull(expression.getType())) {
      return new Term.Literal(Type.STRING, null);
    } else if (expression instanceof RexInputRef input) {
      return row.get(input.getIndex());
    } else if (expression instanceof RexLiteral literal) {
      return Literals.translate(literal);
    } else if (expression instanceof RexFieldAccess access) {
      int index = access.getField().getIndex();
      if (access.getReferenceExpr() instanceof RexCorrelVariable) {
        return row.get(index);
      }
      Term struct = translate(access.getReferenceExpr());
      return Calls.field(struct, index);
    } else if (expression instanceof RexOver over) {
      return requireNonNull(windows.get(over));
    } else if (expression instanceof RexCall call && !(call instanceof RexSubQuery)) {
      return call.getOperator() instanceof Placeholder placeholder
          ? placeholder.term()
          : call(call);
    }
    throw Relations.unsupported("This kind of expression (" + expression.getKind() + ")");
  }

  private Term call(RexCall original) {
    RexCall call =
        RelOptUtil.collapseExpandedIsNotDistinctFromExpr(original, cluster.getRexBuilder());
    List<RexNode> operands = call.getOperands();
    Op comparison = COMPARISONS.get(call.getKind());
    Op arithmetic = ARITHMETIC.get(call.getKind());
    if (comparison != null) {
      return compare(comparison, operands);
    } else if (arithmetic != null
        && operands.stream().noneMatch(operand -> SqlTypeUtil.isDatetime(operand.getType()))) {
      Type type = Types.toSluice(call.getType());
      List<Term> numbers =
          Terms.map(
              translate(operands),
              term -> term.type().isString() ? Terms.convert(term, type) : term);
      return new Term.Call(arithmetic, numbers, type);
    } else if (call.getOperator() instanceof MatchOperator) {
      return match(
          call.getOperator().getName(), translate(operands.get(0)), translate(operands.get(1)));
    } else if (call.getOperator().equals(Operators.IN_LIST)) {
      return inList(translate(operands.get(0)), translate(operands.get(1)));
    } else if (call.getOperator().equals(Operators.IN_BITMAP)) {
      return inBitmap(translate(operands.get(0)), translate(operands.get(1)));
    }
    return switch (call.getKind()) {
      case AND -> Terms.and(operands.stream().map(this::condition).toList());
      case OR -> Terms.or(operands.stream().map(this::condition).toList());
      case NOT -> Terms.not(condition(operands.get(0)));
      case IS_NULL -> Terms.test(Op.IS_NULL, translate(operands.get(0)));
      case IS_NOT_NULL -> Terms.not(Terms.test(Op.IS_NULL, translate(operands.get(0))));
      case IS_DISTINCT_FROM -> Terms.not(compare(Op.NOT_DISTINCT, operands));
      case IS_TRUE -> Terms.test(Op.COALESCE, condition(operands.get(0)), Terms.FALSE);
      case IS_NOT_FALSE -> Terms.test(Op.COALESCE, condition(operands.get(0)), Terms.TRUE);
      case IS_NOT_TRUE ->
          Terms.not(Terms.test(Op.COALESCE, condition(operands.get(0)), Terms.FALSE));
      case IS_FALSE -> Terms.not(Terms.test(Op.COALESCE, condition(operands.get(0)), Terms.TRUE));
      case SEARCH -> translate(RexUtil.expandSearch(cluster.getRexBuilder(), null, call));
      case CASE, COALESCE -> choice(call);
      case CAST, SAFE_CAST -> operands.size() == 1 ? cast(call) : new Calls(this).translate(call);
      default -> new Calls(this).translate(call);
    };
  }

  private Term compare(Op op, List<RexNode> operands) {
    Term left = translate(operands.get(0));
    Term right = translate(operands.get(1));
    if (left.type().isNested() && left.type().kind() == right.type().kind()) {
      Type common =
          Types.toSluice(
              requireNonNull(cluster.getTypeFactory().leastRestrictive(RexUtil.types(operands))));
      return Terms.test(op, Terms.convert(left, common), Terms.convert(right, common));
    }
    Type type = common(left.type(), right.type());
    return Terms.test(op, Terms.convert(left, type), Terms.convert(right, type));
  }

  private Term inList(Term value, Term list) {
    Type common = common(value.type(), list.type().child(0));
    if (CommonType.isExact(common) && value.type().isString()) {
      return Terms.test(
          Op.IN, Terms.convert(value, common.isInteger() ? common : Type.DOUBLE), list);
    }
    return Terms.test(
        Op.IN,
        CommonType.isExact(common) || value.type().isFloating()
            ? value
            : Terms.convert(value, common),
        list);
  }

  private static Term inBitmap(Term key, Term bitmap) {
    if (!key.type().isInteger()
        && !(key instanceof Term.Literal literal && literal.value() == null)) {
      throw SluiceException.userError(
          "A value of type "
              + key.type()
              + " cannot be in a BITMAP, whose members are integers. Cast it to BIGINT.");
    }
    return Terms.test(
        Op.IN_BITMAP, key.type().isInteger() ? key : Terms.convert(key, Type.BIGINT), bitmap);
  }

  private Term match(String operator, Term text, Term query) {
    if (!text.type().isString()) {
      String what = text instanceof Ref column ? "column " + column.name() : "this expression";
      throw SluiceException.userError(
          "MATCH needs a string column, but "
              + what
              + " is "
              + text.type()
              + ". Compare it with =, or cast it to STRING.");
    } else if (!query.type().isString() || !Terms.refs(query).isEmpty()) {
      throw SluiceException.userError(
          "The right side of MATCH is not a constant string. Put the words in single quotes.");
    }
    Tokenizer tokenizer =
        text instanceof Ref column
            ? tokenizers.getOrDefault(column, Tokenizer.UNICODE)
            : Tokenizer.UNICODE;
    return Terms.test(
        Op.MATCH,
        text,
        query,
        Terms.text(operator.replace("MATCH_", "")),
        Terms.text(tokenizer.name()));
  }

  private Term choice(RexCall call) {
    Type type = Types.toSluice(call.getType());
    List<Term> operands = new ArrayList<>();
    int last = call.getOperands().size() - 1;
    for (RexNode operand : call.getOperands()) {
      boolean isCondition =
          call.isA(SqlKind.CASE) && operands.size() % 2 == 0 && operands.size() < last;
      operands.add(Terms.convert(translate(operand), isCondition ? Type.BOOLEAN : type));
    }
    return new Term.Call(call.isA(SqlKind.CASE) ? Op.CASE : Op.COALESCE, operands, type);
  }

  private Term cast(RexCall call) {
    RexNode operand = call.getOperands().get(0);
    if (SqlTypeUtil.isInterval(call.getType()) != SqlTypeUtil.isInterval(operand.getType())
        && !RexUtil.isNull(operand)) {
      throw Relations.unsupported("A cast to or from an interval");
    }
    Term cast = Terms.convert(translate(operand), Types.toSluice(call.getType()));
    return call.isA(SqlKind.SAFE_CAST) && cast.is(Op.CAST) && !cast.equals(translate(operand))
        ? new Term.Call(Op.TRY_CAST, cast.operands(), cast.type())
        : cast;
  }

  private static Type common(Type left, Type right) {
    return CommonType.of(left, right)
        .filter(type -> !type.equals(Type.BITMAP))
        .orElseThrow(
            () ->
                SluiceException.userError(
                    "Cannot compare "
                        + left
                        + " with "
                        + right
                        + ". Cast one side, or compare other values."));
  }
}
