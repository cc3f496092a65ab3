package dev.sluice.runtime.expression;

import dev.sluice.runtime.expression.Expression.Call;
import dev.sluice.runtime.expression.Expression.Compare;
import dev.sluice.runtime.expression.Expression.Literal;
import dev.sluice.runtime.expression.Expression.Satisfies;
import dev.sluice.runtime.filter.RowFilter;
import dev.sluice.runtime.filter.VectorFilter;
import dev.sluice.runtime.hash.Orderable;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Turns boolean expressions into filters, which pick rows without making a vector of booleans. */
final class Conditions {
  /**
   * A leaf of a condition.
   *
   * @param select picks rows, given the operands' values
   * @param passesNull whether a NULL operand makes the condition NULL
   */
  record Test(
      List<Expression> operands, Function<List<Vector>, Selection> select, boolean passesNull) {}

  private Conditions() {}

  /** Picks the rows where a condition is true, or where it is false if that is wanted. */
  static RowFilter filter(Expression condition, boolean wanted) {
    if (condition instanceof Call call && call.operation() == Operation.NOT) {
      return filter(call.operands().get(0), !wanted);
    } else if (condition instanceof Call call
        && (call.operation() == Operation.AND || call.operation() == Operation.OR)) {
      List<RowFilter> filters = new ArrayList<>();
      for (Expression operand : call.operands()) {
        filters.add(filter(operand, wanted));
      }
      return (call.operation() == Operation.AND) == wanted
          ? RowFilter.allOf(filters)
          : RowFilter.anyOf(filters);
    }
    Test test = test(condition, wanted);
    List<Evaluator> operands = test.operands().stream().map(Evaluators::of).toList();
    return rows -> test.select().apply(KernelEvaluator.evaluateAll(operands, rows));
  }

  static Test test(Expression condition, boolean wanted) {
    if (condition instanceof Satisfies satisfies) {
      return ofLeaf(satisfies.predicate(), satisfies.operand(), wanted);
    } else if (condition instanceof Compare compare) {
      return comparison(
          wanted ? compare.operator() : compare.operator().negate(),
          compare.left(),
          compare.right());
    }
    List<Expression> operands = condition.operands();
    Operation operation = condition instanceof Call call ? call.operation() : null;
    if (operation == Operation.IS_NULL) {
      return ofLeaf(new IsNull(columnOf(operands.get(0))), operands.get(0), wanted);
    } else if (operation == Operation.LIKE) {
      return new Test(operands, new LikeFilter(wanted)::select, true);
    } else if (operation == Operation.NOT_DISTINCT) {
      PairFilter equal = new PairFilter(Comparison.Operator.EQUAL);
      return new Test(
          comparable(operands.get(0), operands.get(1)),
          values -> equal.selectNullSafe(values.get(0), values.get(1), wanted),
          false);
    }
    return ofLeaf(
        new Comparison(columnOf(condition), Comparison.Operator.EQUAL, true), condition, wanted);
  }

  private static Test ofLeaf(ColumnPredicate leaf, Expression operand, boolean wanted) {
    VectorFilter filter = VectorFilter.of(leaf, wanted);
    return new Test(
        List.of(operand), values -> filter.select(values.get(0)), !(leaf instanceof IsNull));
  }

  private static Test comparison(Comparison.Operator operator, Expression left, Expression right) {
    if (left instanceof Literal && !(right instanceof Literal)) {
      return comparison(operator.flip(), right, left);
    }
    List<Expression> sides = comparable(left, right);
    Expression first = sides.get(0);
    Object bound = right instanceof Literal ? Evaluators.constant(sides.get(1)) : null;
    if (bound != null && Decimals.isExact(first.type())) {
      BigDecimal number =
          bound instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) bound;
      bound = Decimals.exactly(number, first.type());
    }
    if (bound != null) {
      return ofLeaf(new Comparison(columnOf(first), operator, bound), first, true);
    }
    PairFilter filter = new PairFilter(operator);
    return new Test(sides, values -> filter.select(values.get(0), values.get(1)), true);
  }

  /** Integers and decimals stay as they are, since no one type holds all of them. */
  private static List<Expression> comparable(Expression left, Expression right) {
    Type a = left.type();
    Type b = right.type();
    Orderable.check(a);
    if ((a.isFloating() || b.isFloating()) && a.kind() != b.kind()) {
      return List.of(Evaluators.as(Type.DOUBLE, left), Evaluators.as(Type.DOUBLE, right));
    } else if (a.kind() == b.kind()
        || (a.isString() && b.isString())
        || (Decimals.isExact(a) && Decimals.isExact(b))) {
      return List.of(left, right);
    }
    Type common = a.kind() == Type.Kind.DATE && !b.isString() ? b : a.isString() ? b : a;
    return List.of(Evaluators.as(common, left), Evaluators.as(common, right));
  }

  private static Column columnOf(Expression operand) {
    return new Column("", operand.type());
  }
}
