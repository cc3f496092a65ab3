package dev.sluice.sql.calcite;

import dev.sluice.sql.logical.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.rules.SubQueryRemoveRule;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql2rel.TopDownGeneralDecorrelator;
import org.apache.calcite.tools.RelBuilder;

/**
 * Removes the subqueries from a query. One that gives a single value and is not correlated runs
 * first and becomes a constant, which can reach a scan. Most others become {@link SemiJoins}, and
 * Calcite decorrelates the rest.
 */
final class Subqueries extends RexShuttle {
  private final RelBuilder builder;
  private final List<RelNode> scalars = new ArrayList<>();

  /** The operators that a scalar subquery takes its value from directly. */
  private final Set<RelNode> wholeValues = new HashSet<>();

  Subqueries(RelBuilder builder) {
    this.builder = builder;
  }

  /** The queries behind each {@link Term.Subquery}. */
  List<RelNode> scalars() {
    return scalars;
  }

  RelNode remove(RelNode query) {
    RelNode rel = simplify(query);
    if (!needsDecorrelation(rel)) {
      return rel;
    }
    List<RelOptRule> rules =
        Stream.of(
                SubQueryRemoveRule.Config.FILTER,
                SubQueryRemoveRule.Config.PROJECT,
                SubQueryRemoveRule.Config.JOIN)
            .map(rule -> rule.withRelBuilderFactory(Converter.BUILDERS).toRule())
            .toList();
    HepPlanner planner =
        new HepPlanner(
            HepProgram.builder().addRuleCollection(rules).build(),
            null,
            true,
            null,
            RelOptCostImpl.FACTORY);
    planner.setRoot(rel);
    return TopDownGeneralDecorrelator.decorrelateQuery(planner.findBestExp(), builder);
  }

  private RelNode simplify(RelNode rel) {
    List<RelNode> inputs = rel.getInputs().stream().map(this::simplify).toList();
    RelNode simple =
        (inputs.equals(rel.getInputs()) ? rel : rel.copy(rel.getTraitSet(), inputs)).accept(this);
    if (rel instanceof Aggregate aggregate
        && aggregate.hasEmptyGroup()
        && !wholeValues.contains(rel)
        && !RelOptUtil.getVariablesUsed(rel).isEmpty()) {
      return withCount((Aggregate) simple);
    }
    return simple instanceof Filter filter
        ? SemiJoins.rewrite(equateEachFieldOnce(filter))
        : simple;
  }

  /**
   * Adds a count that nothing reads. Without one, Calcite's decorrelator drops the row that an
   * aggregate gives for no input, which is harmless only where a NULL takes its place.
   */
  private RelNode withCount(Aggregate aggregate) {
    List<AggregateCall> calls = new ArrayList<>(aggregate.getAggCallList());
    calls.add(
        AggregateCall.create(
            SqlStdOperatorTable.COUNT,
            false,
            false,
            false,
            List.of(),
            List.of(),
            -1,
            null,
            RelCollations.EMPTY,
            true,
            aggregate.getInput(),
            null,
            "$rows"));
    builder.push(
        aggregate.copy(
            aggregate.getTraitSet(),
            aggregate.getInput(),
            aggregate.getGroupSet(),
            aggregate.getGroupSets(),
            calls));
    return builder.projectExcept(builder.field("$rows")).build();
  }

  /**
   * Restates {@code a = outer.x AND b = outer.x} as {@code a = outer.x AND b = a}. Calcite's
   * decorrelator keeps only the last equality with each outer field.
   */
  private Filter equateEachFieldOnce(Filter filter) {
    if (!RexUtil.containsCorrelation(filter.getCondition())) {
      return filter;
    }
    Map<RexNode, RexNode> equated = new HashMap<>();
    List<RexNode> conjuncts = RelOptUtil.conjunctions(filter.getCondition());
    conjuncts.replaceAll(
        conjunct -> {
          if (conjunct instanceof RexCall call
              && call.isA(Set.of(SqlKind.EQUALS, SqlKind.IS_NOT_DISTINCT_FROM))) {
            int inner = call.getOperands().get(0) instanceof RexInputRef ? 0 : 1;
            RexNode column = call.getOperands().get(inner);
            RexNode field = call.getOperands().get(1 - inner);
            RexNode first =
                column instanceof RexInputRef && field instanceof RexFieldAccess
                    ? equated.putIfAbsent(field, column)
                    : null;
            return first == null ? call : builder.call(call.getOperator(), column, first);
          }
          return conjunct;
        });
    return filter.copy(
        filter.getTraitSet(),
        filter.getInput(),
        RexUtil.composeConjunction(builder.getRexBuilder(), conjuncts));
  }

  @Override
  public RexNode visitSubQuery(RexSubQuery original) {
    RexSubQuery subquery = (RexSubQuery) super.visitSubQuery(original);
    RelNode rel = subquery.rel;
    RexBuilder rex = builder.getRexBuilder();
    if (subquery.isA(SqlKind.IN)
        && rel.getRowType().getFieldList().get(0).getType() instanceof OpaqueType) {
      builder
          .push(rel)
          .aggregate(
              builder.groupKey(), builder.aggregateCall(Operators.BITMAP_UNION, builder.field(0)));
      RexNode union = visitSubQuery(RexSubQuery.scalar(builder.build()));
      return rex.makeCall(
          subquery.getType(), Operators.IN_BITMAP, List.of(subquery.getOperands().get(0), union));
    } else if (RelOptUtil.getVariablesUsed(rel).isEmpty()) {
      if (subquery.isA(SqlKind.SCALAR_QUERY)) {
        return constant(rel);
      } else if (subquery.isA(SqlKind.EXISTS)) {
        RelNode any = builder.push(rel).limit(0, 1).project(builder.literal(true)).build();
        return rex.makeCall(SqlStdOperatorTable.IS_NOT_NULL, constant(any));
      }
    }
    if (subquery.isA(SqlKind.SCALAR_QUERY)) {
      wholeValues.add(rel instanceof Project project ? project.getInput() : rel);
    }
    return subquery.clone(simplify(rel));
  }

  private RexNode constant(RelNode query) {
    RelNode rel = remove(query);
    RelDataType type = rel.getRowType().getFieldList().get(0).getType();
    Term term = new Term.Subquery(scalars.size(), Types.toSluice(type));
    scalars.add(rel);
    return builder
        .getRexBuilder()
        .makeCall(
            builder.getTypeFactory().createTypeWithNullability(type, true),
            new Placeholder("subquery" + scalars.size(), term),
            List.of());
  }

  private static boolean needsDecorrelation(RelNode rel) {
    boolean[] found = {rel instanceof Correlate correlate && !unnests(correlate.getRight())};
    rel.accept(
        new RexShuttle() {
          @Override
          public RexNode visitSubQuery(RexSubQuery subquery) {
            found[0] = true;
            return subquery;
          }
        });
    return found[0] || rel.getInputs().stream().anyMatch(Subqueries::needsDecorrelation);
  }

  private static boolean unnests(RelNode rel) {
    return rel instanceof Uncollect
        || (rel instanceof Project project && unnests(project.getInput()));
  }
}
