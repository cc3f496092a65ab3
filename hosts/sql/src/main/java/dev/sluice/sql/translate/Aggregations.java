package dev.sluice.sql.translate;

import dev.sluice.runtime.aggregate.AggregateFunction;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.bridge.CalciteProgram;
import dev.sluice.sql.bridge.CalciteValues;
import dev.sluice.sql.calcite.Types;
import dev.sluice.sql.logical.Node;
import dev.sluice.sql.logical.Node.Relation;
import dev.sluice.sql.logical.Op;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.logical.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.calcite.adapter.enumerable.EnumerableAggregate;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.rel.InvalidRelException;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;
import org.jspecify.annotations.Nullable;

/**
 * Translates an aggregation. Each grouping set reads the input once, and so does each rare
 * function, which Calcite's code computes and a join on the keys puts beside the others.
 */
final class Aggregations {
  private final Aggregate aggregate;
  private final Supplier<Relation> inputs;

  /** Takes a supplier that translates the input anew each time. */
  Aggregations(Aggregate aggregate, Supplier<Relation> inputs) {
    this.aggregate = aggregate;
    boolean readsAgain =
        aggregate.getGroupSets().size() > 1
            || aggregate.getAggCallList().stream().anyMatch(Aggregations::isRare);
    this.inputs = readsAgain ? new Rereading(inputs) : inputs;
  }

  Relation translate() {
    List<Relation> sets = aggregate.getGroupSets().stream().map(this::groupBy).toList();
    if (sets.size() == 1) {
      return sets.get(0);
    }
    List<Ref> columns = Relations.refs(aggregate.getRowType());
    return new Relation(new Node.Union(sets, columns), columns);
  }

  private Relation groupBy(ImmutableBitSet set) {
    Relation input = inputs.get();
    List<Ref> keys = pick(input, set.asList());
    Projection arguments = new Projection(input.node());
    List<Node.Measure> measures = new ArrayList<>();
    List<Relation> rare = new ArrayList<>();
    List<Term> results = new ArrayList<>();
    for (int key : aggregate.getGroupSet()) {
      Ref column = input.columns().get(key);
      results.add(set.get(key) ? column : new Term.Literal(column.type(), null));
    }
    for (AggregateCall call : aggregate.getAggCallList()) {
      Type type = Types.toSluice(call.getType());
      AggregateFunction function = functionOf(call);
      if (call.getAggregation().getKind() == SqlKind.GROUPING) {
        results.add(
            new Term.Literal(
                type,
                call.getArgList().stream()
                    .mapToLong(key -> set.get(key) ? 0 : 1)
                    .reduce(0, (a, b) -> 2 * a + b)));
      } else if (call.getAggregation().getKind() == SqlKind.LITERAL_AGG) {
        results.add(Literals.translate((RexLiteral) call.rexList.get(0)));
      } else if (function == null) {
        Term separator = separatorOf(call, input);
        boolean median = call.getAggregation().getName().equals("MEDIAN");
        List<Integer> fields = call.getArgList();
        Relation bridged =
            separator == null && !median
                ? bridged(call, call.getAggregation(), fields, set, type)
                : bridged(
                    call,
                    SqlLibraryOperators.ARRAY_AGG,
                    fields.subList(0, 1),
                    set,
                    Type.array(input.columns().get(fields.get(0)).type()));
        rare.add(bridged);
        Ref result = bridged.columns().get(keys.size());
        results.add(
            separator != null
                ? Calls.own("$join", type, result, separator)
                : median ? Calls.own("$median", type, result) : result);
      } else {
        Node.Measure measure = measure(call, function, input, arguments);
        measures.add(measure);
        results.add(
            call.getAggregation().getName().startsWith("STDDEV")
                ? Calls.own("sqrt", type, measure.output())
                : measure.output());
      }
    }
    Node node = new Node.Aggregate(arguments.node(), keys.stream().distinct().toList(), measures);
    for (Relation other : rare) {
      node =
          new Node.Join(
              Node.JoinKind.LEFT,
              node,
              other.node(),
              SetOperations.sameValues(keys, other.columns()));
    }
    Projection output = new Projection(node);
    List<Ref> columns = new ArrayList<>();
    results.forEach(
        result ->
            columns.add(
                output.column(aggregate.getRowType().getFieldNames().get(columns.size()), result)));
    return new Relation(output.node(), columns);
  }

  private static boolean isRare(AggregateCall call) {
    SqlKind kind = call.getAggregation().getKind();
    return functionOf(call) == null && kind != SqlKind.GROUPING && kind != SqlKind.LITERAL_AGG;
  }

  private static @Nullable AggregateFunction functionOf(AggregateCall call) {
    if (call.getArgList().size() > 1 || call.distinctKeys != null) {
      return null;
    }
    String name = call.getAggregation().getName();
    return switch (name) {
      case "COUNT", "APPROX_COUNT_DISTINCT", "COUNTIF", "COUNT_IF" -> AggregateFunction.COUNT;
      case "$SUM0" -> AggregateFunction.SUM_OR_ZERO;
      case "EVERY", "BOOL_AND", "LOGICAL_AND" -> AggregateFunction.MIN;
      case "SOME", "BOOL_OR", "LOGICAL_OR" -> AggregateFunction.MAX;
      case "VARIANCE", "VAR_SAMP", "STDDEV", "STDDEV_SAMP" -> AggregateFunction.VAR_SAMP;
      case "VAR_POP", "STDDEV_POP" -> AggregateFunction.VAR_POP;
      case "SUM", "AVG", "MIN", "MAX", "ANY_VALUE", "SINGLE_VALUE", "BITMAP_UNION" ->
          AggregateFunction.valueOf(name);
      default -> null;
    };
  }

  private static Node.Measure measure(
      AggregateCall call, AggregateFunction function, Relation input, Projection arguments) {
    String name = call.getAggregation().getName().toLowerCase(Locale.ROOT);
    Type type = Types.toSluice(call.getType());
    Term argument =
        call.getArgList().isEmpty() ? null : input.columns().get(call.getArgList().get(0));
    String label =
        name + "(" + (call.isDistinct() ? "DISTINCT " : "") + Objects.toString(argument, "*") + ")";
    if (argument != null && name.startsWith("count") && name.endsWith("if")) {
      argument = Terms.test(Op.CASE, argument, Terms.TRUE, new Term.Literal(Type.BOOLEAN, null));
    } else if (argument != null && function.name().startsWith("VAR")) {
      argument = Terms.convert(argument, Type.DOUBLE);
    } else if (argument != null && function == AggregateFunction.BITMAP_UNION) {
      argument = member(argument, input.node());
    }
    if (argument != null && call.hasFilter()) {
      argument = guarded(argument, input.columns().get(call.filterArg), input.node());
    }
    return new Node.Measure(
        new Ref(label, type),
        function,
        argument == null ? null : arguments.column("argument", argument),
        call.isDistinct() || name.equals("approx_count_distinct"),
        call.hasFilter() ? input.columns().get(call.filterArg) : null);
  }

  /** The n of {@code to_bitmap(n)}, which a union takes without a bitmap for each row. */
  private static Term member(Term bitmap, Node input) {
    if (!bitmap.type().equals(Type.BITMAP)) {
      throw SluiceException.userError(
          "bitmap_union needs a BITMAP. For integers, write bitmap_union(to_bitmap(n)).");
    }
    return input instanceof Node.Extend extend
            && Terms.substitute(bitmap, extend.computed()) instanceof Term.Apply call
            && call.function().name().equals("to_bitmap")
        ? call.operand(0)
        : bitmap;
  }

  /**
   * The constant separator of a LISTAGG of strings, or else null. Its values are collected and then
   * joined, since Calcite's code would copy the result for each one.
   */
  private static @Nullable Term separatorOf(AggregateCall call, Relation input) {
    List<Ref> arguments = pick(input, call.getArgList());
    if (call.getAggregation().getKind() != SqlKind.LISTAGG || !arguments.get(0).type().isString()) {
      return null;
    }
    Term separator = arguments.size() == 1 ? Terms.text(",") : arguments.get(1);
    Term defined =
        input.node() instanceof Node.Extend extend
            ? Terms.substitute(separator, extend.computed())
            : separator;
    return Terms.refs(defined).isEmpty() ? defined : null;
  }

  /** The keys and the result of one rare function. */
  private Relation bridged(
      AggregateCall call,
      SqlAggFunction function,
      List<Integer> arguments,
      ImmutableBitSet set,
      Type type) {
    Relation whole = inputs.get();
    List<Integer> fields = new ArrayList<>(set.asList());
    fields.addAll(arguments);
    int read = fields.size();
    List<RelFieldCollation> order = new ArrayList<>();
    for (RelFieldCollation key : call.getCollation().getFieldCollations()) {
      int field = fields.lastIndexOf(key.getFieldIndex());
      order.add(key.withFieldIndex(field >= 0 ? field : fields.size()));
      if (field < 0) {
        fields.add(key.getFieldIndex());
      }
    }
    Node rows =
        Node.Filter.of(
            whole.node(),
            call.hasFilter() ? List.of(whole.columns().get(call.filterArg)) : List.of());
    Relation input = new Relation(rows, pick(whole, fields));
    String name = call.getAggregation().getName().toLowerCase(Locale.ROOT);
    RelNode leaf = Relations.input(aggregate.getCluster(), input.columns(), 0);
    ImmutableBitSet keys = ImmutableBitSet.range(set.cardinality());
    AggregateCall restated =
        AggregateCall.create(
            call.getParserPosition(),
            function,
            false,
            false,
            call.ignoreNulls(),
            call.rexList,
            ImmutableIntList.range(keys.cardinality(), read),
            -1,
            null,
            RelCollations.of(order),
            keys.isEmpty(),
            leaf,
            null,
            name);
    List<Ref> outputs = new ArrayList<>();
    pick(whole, set.asList()).forEach(key -> outputs.add(new Ref(key.name(), key.type())));
    outputs.add(new Ref(name, type));
    try {
      EnumerableRel code =
          new EnumerableAggregate(
              leaf.getCluster(), leaf.getTraitSet(), leaf, keys, null, List.of(restated));
      CalciteProgram program =
          new CalciteProgram(
              name, code, outputs.stream().map(Ref::type).toList(), CalciteValues.OPAQUE);
      return new Relation(
          new Node.Bridged(
              List.of(call.isDistinct() ? SetOperations.distinct(input) : input), program, outputs),
          outputs);
    } catch (InvalidRelException e) {
      throw Relations.unsupported("The aggregate " + name);
    }
  }

  private static List<Ref> pick(Relation input, List<Integer> fields) {
    return fields.stream().map(input.columns()::get).toList();
  }

  /** An argument that is computed only for the rows that pass FILTER, as it may fail for others. */
  private static Term guarded(Term argument, Term filter, Node input) {
    Term definition =
        input instanceof Node.Extend extend
            ? Terms.substitute(argument, extend.computed())
            : argument;
    return definition instanceof Ref
        ? argument
        : new Term.Call(
            Op.CASE,
            List.of(filter, definition, new Term.Literal(argument.type(), null)),
            argument.type());
  }
}
