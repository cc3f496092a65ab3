package dev.sluice.sql.calcite;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Turns {@code [NOT] EXISTS} and {@code [NOT] IN} in a filter into a semi or anti join, where the
 * subquery is correlated only by its own {@code WHERE}. The general decorrelator would read the
 * outer tables a second time for a correlation that is no equality.
 */
final class SemiJoins {
  private final Set<CorrelationId> variables;
  private final RexBuilder builder;
  private RelNode left;

  private SemiJoins(Filter filter, RelNode left) {
    this.variables = filter.getVariablesSet();
    this.builder = filter.getCluster().getRexBuilder();
    this.left = left;
  }

  static RelNode rewrite(Filter filter) {
    List<RexNode> withSubquery = new ArrayList<>();
    List<RexNode> plain = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
      (RexUtil.SubQueryFinder.find(conjunct) == null ? plain : withSubquery).add(conjunct);
    }
    if (withSubquery.isEmpty()) {
      return filter;
    }
    SemiJoins joins = new SemiJoins(filter, filtered(filter.getInput(), plain, Set.of()));
    withSubquery.removeIf(joins::join);
    return filtered(joins.left, withSubquery, filter.getVariablesSet());
  }

  private boolean join(RexNode conjunct) {
    boolean negated = conjunct.isA(SqlKind.NOT);
    RexNode test = negated ? ((RexCall) conjunct).getOperands().get(0) : conjunct;
    if (!(test instanceof RexSubQuery subquery)
        || !test.isA(Set.of(SqlKind.EXISTS, SqlKind.IN))
        || RexUtil.SubQueryFinder.find(subquery.getOperands()) != null
        || RexUtil.containsCorrelation(
            builder.makeCall(test.getType(), Operators.IN_LIST, subquery.getOperands()))
        || !variables.containsAll(RelOptUtil.getVariablesUsed(subquery.rel))) {
      return false;
    }
    RelNode right = subquery.rel;
    List<RexNode> values = new ArrayList<>(builder.identityProjects(right.getRowType()));
    List<RexNode> on = new ArrayList<>();
    if (isCorrelated(right) && right instanceof Project project && !project.containsOver()) {
      values = project.getProjects();
      right = project.getInput();
    }
    if (isCorrelated(right) && right instanceof Filter where) {
      List<RexNode> own = new ArrayList<>();
      for (RexNode condition : RelOptUtil.conjunctions(where.getCondition())) {
        boolean movable =
            RexUtil.SubQueryFinder.find(condition) == null
                && RexUtil.containsCorrelation(condition);
        (movable ? on : own).add(condition);
      }
      right = filtered(where.getInput(), own, where.getVariablesSet());
    }
    if (isCorrelated(right) || RexUtil.SubQueryFinder.find(values) != null) {
      return false;
    }
    on.replaceAll(this::overBothSides);
    for (int i = 0; i < subquery.getOperands().size(); i++) {
      RexNode equal =
          builder.makeCall(
              SqlStdOperatorTable.EQUALS,
              subquery.getOperands().get(i),
              overBothSides(values.get(i)));
      on.add(
          negated && equal.getType().isNullable()
              ? builder.makeCall(SqlStdOperatorTable.IS_NOT_FALSE, equal)
              : equal);
    }
    left =
        LogicalJoin.create(
            left,
            right,
            List.of(),
            RexUtil.composeConjunction(builder, on),
            Set.of(),
            negated ? JoinRelType.ANTI : JoinRelType.SEMI);
    return true;
  }

  /** Restates an expression of the subquery over the join's row. */
  private RexNode overBothSides(RexNode expression) {
    return RexUtil.shift(expression, left.getRowType().getFieldCount())
        .accept(
            new RexShuttle() {
              @Override
              public RexNode visitFieldAccess(RexFieldAccess access) {
                return access.getReferenceExpr() instanceof RexCorrelVariable
                    ? RexInputRef.of(access.getField().getIndex(), left.getRowType())
                    : super.visitFieldAccess(access);
              }
            });
  }

  private static boolean isCorrelated(RelNode rel) {
    return !RelOptUtil.getVariablesUsed(rel).isEmpty();
  }

  private static RelNode filtered(
      RelNode input, List<RexNode> conjuncts, Set<CorrelationId> variables) {
    return conjuncts.isEmpty()
        ? input
        : LogicalFilter.create(
            input,
            RexUtil.composeConjunction(input.getCluster().getRexBuilder(), conjuncts),
            ImmutableSet.copyOf(variables));
  }
}
