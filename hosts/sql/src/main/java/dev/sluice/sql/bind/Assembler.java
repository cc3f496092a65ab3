package dev.sluice.sql.bind;

import com.google.common.math.LongMath;
import dev.sluice.runtime.aggregate.Aggregate;
import dev.sluice.runtime.order.SortKey;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.logical.Estimates;
import dev.sluice.sql.logical.JoinOrder;
import dev.sluice.sql.logical.Node;
import dev.sluice.sql.logical.Op;
import dev.sluice.sql.logical.Plan;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.logical.Terms;
import dev.sluice.sql.operator.AggregateOperator;
import dev.sluice.sql.operator.BitmapJoinOperator;
import dev.sluice.sql.operator.BridgedOperator;
import dev.sluice.sql.operator.FilterOperator;
import dev.sluice.sql.operator.Join;
import dev.sluice.sql.operator.LimitOperator;
import dev.sluice.sql.operator.NumbersOperator;
import dev.sluice.sql.operator.Operator;
import dev.sluice.sql.operator.ScanOperator;
import dev.sluice.sql.operator.SharedOperator;
import dev.sluice.sql.operator.SortOperator;
import dev.sluice.sql.operator.UnionOperator;
import dev.sluice.sql.operator.UnnestOperator;
import dev.sluice.sql.operator.ValuesOperator;
import dev.sluice.sql.operator.WindowOperator;
import dev.sluice.sql.plan.CatalogTable;
import dev.sluice.sql.plan.PlanContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds the operators of one run of a plan. */
final class Assembler {
  private final Plan plan;
  private final Execution execution;
  private final Binder binder;
  private final TableScans scans;
  private final Estimates estimates;
  private final Map<Object, SharedOperator.Kept> sharedRows = new HashMap<>();

  Assembler(Plan plan, PlanContext context, List<CatalogTable> tables, Binder binder) {
    this.plan = plan;
    this.execution = context.execution();
    this.binder = binder;
    scans = new TableScans(context, tables, binder);
    estimates = new Estimates(scans::tableRows);
  }

  /** Whether a conjunct is {@code k [NOT] IN (SELECT bitmap ...)} with no correlation. */
  static boolean isBitmapJoin(Term conjunct) {
    Term test = conjunct.is(Op.NOT) ? conjunct.operand(0) : conjunct;
    return test.is(Op.IN_BITMAP) && test.operand(1) instanceof Term.Subquery;
  }

  Operator assemble(Node.Relation relation) {
    return build(
        new Node.Relation(JoinOrder.order(relation.node(), estimates), relation.columns()),
        Node.NO_LIMIT);
  }

  private Operator build(Node.Relation relation, long limit) {
    return build(relation.node(), new HashSet<>(relation.columns()), limit)
        .select(relation.columns())
        .operator();
  }

  /** A step with at least the needed columns, of whose rows at most {@code limit} will be read. */
  private Step build(Node node, Set<Ref> needed, long limit) {
    if (node instanceof Node.Scan scan) {
      TableScans.Prepared prepared = scans.take(scan, limit);
      return filter(
          new Step(
              new ScanOperator(execution, prepared.node(), prepared.request()), prepared.row()),
          prepared.rest());
    } else if (node instanceof Node.Filter filter) {
      return filter(
          build(filter.input(), Terms.plusRefs(needed, filter.conjuncts()), Node.NO_LIMIT),
          filter.conjuncts());
    } else if (node instanceof Node.Extend extend) {
      List<Term> terms = List.copyOf(extend.computed().values());
      return build(extend.input(), Terms.plusRefs(needed, terms), limit)
          .extend(Terms.map(terms, binder::bind), extend.computed().keySet());
    } else if (node instanceof Node.Aggregate aggregate) {
      return aggregate(aggregate);
    } else if (node instanceof Node.Sort sort) {
      return sort(sort, needed, limit);
    } else if (node instanceof Node.Join join) {
      return join(join, needed);
    } else if (node instanceof Node.Windowed window) {
      Step input =
          build(
                  window.input().node(),
                  Terms.plusRefs(needed, window.input().columns()),
                  Node.NO_LIMIT)
              .narrow(Terms.plusRefs(needed, window.input().columns()));
      List<Integer> read = window.input().columns().stream().map(input::index).toList();
      return new Step(
          new WindowOperator(input.operator(), read, window.window()),
          input.plus(window.results()));
    } else if (node instanceof Node.Unnest unnest) {
      Step input =
          build(
              unnest.input(), Terms.plusRefs(needed, List.of(unnest.collection())), Node.NO_LIMIT);
      List<Ref> row =
          input.plus(
              unnest.outputs().subList(unnest.input().outputs().size(), unnest.outputs().size()));
      return new Step(
          new UnnestOperator(
              execution, input.operator(), input.index(unnest.collection()), unnest, types(row)),
          row);
    }
    return new Step(source(node, limit), node.outputs());
  }

  /** The operator of a step whose columns are all its own. */
  private Operator source(Node node, long limit) {
    if (node instanceof Node.Numbers numbers) {
      return new NumbersOperator(execution, Math.min(numbers.count(), limit));
    } else if (node instanceof Node.Union union) {
      return new UnionOperator(union.inputs().stream().map(input -> build(input, limit)).toList());
    } else if (node instanceof Node.Shared shared) {
      return new SharedOperator(
          execution,
          build(shared.input(), Node.NO_LIMIT),
          sharedRows.computeIfAbsent(shared.key(), key -> new SharedOperator.Kept()));
    } else if (node instanceof Node.Bridged bridged) {
      List<Operator> inputs =
          bridged.inputs().stream().map(input -> build(input, Node.NO_LIMIT)).toList();
      return new BridgedOperator(execution, inputs, bridged.program());
    }
    Node.Constants constants = (Node.Constants) node;
    List<Vector> columns = new ArrayList<>();
    for (Ref column : constants.outputs()) {
      VectorBuilder values = VectorBuilder.of(column.type(), constants.rows().size());
      for (List<Term> row : constants.rows()) {
        values.append(binder.value(row.get(columns.size())));
      }
      columns.add(values.build());
    }
    List<LoadedBatch> batches =
        constants.rows().isEmpty()
            ? List.of()
            : List.of(new LoadedBatch(constants.rows().size(), columns));
    return new ValuesOperator(execution, types(constants.outputs()), batches);
  }

  private Step filter(Step input, List<Term> conjuncts) {
    Operator operator = input.operator();
    List<Term> rest = new ArrayList<>();
    for (Term conjunct : conjuncts) {
      if (isBitmapJoin(conjunct)) {
        boolean negated = conjunct.is(Op.NOT);
        Term test = negated ? conjunct.operand(0) : conjunct;
        Operator bitmaps =
            assemble(plan.subqueries().get(((Term.Subquery) test.operand(1)).index()));
        operator =
            new BitmapJoinOperator(
                operator, input.expression(binder.bind(test.operand(0))), bitmaps, negated);
      } else {
        rest.add(binder.bind(conjunct));
      }
    }
    return new Step(
        rest.isEmpty() ? operator : new FilterOperator(operator, input.expression(Terms.and(rest))),
        input.row());
  }

  private Step aggregate(Node.Aggregate aggregate) {
    Step input = build(aggregate.input(), aggregate.reads(), Node.NO_LIMIT);
    List<Aggregate> measures = new ArrayList<>();
    for (Node.Measure measure : aggregate.measures()) {
      measures.add(
          new Aggregate(
              measure.function(),
              measure.argument() == null ? Aggregate.NONE : input.index(measure.argument()),
              measure.distinct(),
              measure.filter() == null ? Aggregate.NONE : input.index(measure.filter()),
              measure.output().type()));
    }
    List<Integer> keys = aggregate.keys().stream().map(input::index).toList();
    return new Step(new AggregateOperator(input.operator(), keys, measures), aggregate.outputs());
  }

  private Step sort(Node.Sort sort, Set<Ref> needed, long outerLimit) {
    long limit = Math.min(sort.limit(), outerLimit);
    long read = LongMath.saturatedAdd(sort.offset(), limit);
    Step input;
    if (sort.keys().isEmpty()) {
      input = build(sort.input(), needed, read);
    } else {
      Set<Ref> stored =
          Terms.plusRefs(needed, sort.keys().stream().map(Node.Ordering::column).toList());
      Step rows = build(sort.input(), stored, Node.NO_LIMIT).narrow(stored);
      List<SortKey> keys =
          sort.keys().stream()
              .map(key -> new SortKey(rows.index(key.column()), key.descending(), key.nullsFirst()))
              .toList();
      input = new Step(new SortOperator(rows.operator(), keys, Math.max(1, read)), rows.row());
    }
    boolean done =
        sort.offset() == 0 && limit > 0 && (limit == Node.NO_LIMIT || !sort.keys().isEmpty());
    return done
        ? input
        : new Step(new LimitOperator(input.operator(), sort.offset(), limit), input.row());
  }

  private Step join(Node.Join join, Set<Ref> needed) {
    Set<Ref> read = Terms.plusRefs(needed, join.conjuncts());
    boolean leftIsSmaller =
        join.kind() != Node.JoinKind.NOT_IN
            && estimates.rows(join.left()) < estimates.rows(join.right());
    return Joins.join(
        join.kind(),
        build(join.left(), read, Node.NO_LIMIT).narrow(read),
        build(join.right(), read, Node.NO_LIMIT).narrow(read),
        Terms.map(join.conjuncts(), binder::bind),
        leftIsSmaller ? Join.Side.LEFT : Join.Side.RIGHT);
  }

  private static List<Type> types(List<Ref> row) {
    return row.stream().map(Ref::type).toList();
  }
}
