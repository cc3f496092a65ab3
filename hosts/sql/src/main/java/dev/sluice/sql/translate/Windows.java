package dev.sluice.sql.translate;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.type.Type;
import dev.sluice.sql.bridge.CalciteProgram;
import dev.sluice.sql.bridge.CalciteValues;
import dev.sluice.sql.calcite.Types;
import dev.sluice.sql.logical.Node;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.logical.Terms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.adapter.enumerable.EnumerableRules;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.convert.ConverterRule;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.logical.LogicalWindow;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Translates the functions over one window into a step for Calcite's code. That code sees only the
 * columns that they read, after each row's number, and returns the number and the results.
 */
final class Windows {
  private final Expressions expressions;
  private final Projection projection;
  private final List<Ref> columns = new ArrayList<>(List.of(new Ref("row", Type.INT)));

  private Windows(Expressions expressions, Node input) {
    this.expressions = expressions;
    this.projection = new Projection(input);
  }

  /** Adds the window functions in some expressions to a step, and defines them for translation. */
  static Node compute(List<RexNode> projects, Node input, Expressions expressions) {
    Map<RexWindow, Set<RexOver>> windows = new LinkedHashMap<>();
    new RexShuttle() {
      @Override
      public RexNode visitOver(RexOver over) {
        windows.computeIfAbsent(over.getWindow(), window -> new LinkedHashSet<>()).add(over);
        return over;
      }
    }.visitEach(projects);
    Node node = input;
    for (Map.Entry<RexWindow, Set<RexOver>> window : windows.entrySet()) {
      node = new Windows(expressions, node).step(window.getKey(), window.getValue());
    }
    return node;
  }

  private Node step(RexWindow window, Set<RexOver> functions) {
    RelOptCluster cluster = expressions.cluster();
    Types types = (Types) cluster.getTypeFactory();
    ImmutableBitSet partition =
        ImmutableBitSet.of(
            window.partitionKeys.stream().map(key -> field(expressions.translate(key))).toList());
    List<RelFieldCollation> order =
        window.orderKeys.stream()
            .map(
                key ->
                    new RelFieldCollation(
                        field(expressions.translate(key.getKey())),
                        key.getDirection(),
                        key.getNullDirection()))
            .toList();
    List<Window.RexWinAggCall> calls = new ArrayList<>();
    List<Ref> results = new ArrayList<>();
    for (RexOver over : functions) {
      String name = over.getOperator().getName().toLowerCase(Locale.ROOT);
      if (over.isDistinct()) {
        throw Relations.unsupported("DISTINCT in a window function");
      }
      // Calcite's code would let a sum of longs wrap around.
      Type type = Types.toSluice(over.getType());
      boolean widened = over.isA(Set.of(SqlKind.SUM, SqlKind.SUM0)) && type.isInteger();
      Ref result = new Ref(name, widened ? Type.decimal(Type.MAX_DECIMAL_PRECISION, 0) : type);
      List<RexNode> operands = new ArrayList<>();
      for (Term operand : expressions.translate(over.getOperands())) {
        boolean asResult =
            over.isA(Set.of(SqlKind.SUM, SqlKind.SUM0))
                || (over.isA(Set.of(SqlKind.LAG, SqlKind.LEAD)) && operands.size() != 1);
        operands.add(input(asResult ? Terms.convert(operand, result.type()) : operand));
      }
      RelDataType resultType =
          types.toCalcite(result.type(), over.getType().isNullable() || !operands.isEmpty());
      calls.add(
          new Window.RexWinAggCall(
              over.getParserPosition(),
              over.getAggOperator(),
              resultType,
              operands,
              calls.size(),
              false,
              over.ignoreNulls()));
      results.add(result);
      expressions.define(over, Terms.convert(result, type));
    }
    Window.Group group =
        new Window.Group(
            partition,
            window.isRows(),
            bound(window.getLowerBound()),
            bound(window.getUpperBound()),
            window.getExclude(),
            RelCollations.of(order),
            calls);
    return new Node.Window(
        new Node.Relation(projection.node(), columns.subList(1, columns.size())),
        program(group, results),
        results);
  }

  private CalciteProgram program(Window.Group group, List<Ref> results) {
    RelOptCluster cluster = expressions.cluster();
    RelNode rows = Relations.input(cluster, columns, 0);
    RelDataTypeFactory.Builder row =
        cluster.getTypeFactory().builder().addAll(rows.getRowType().getFieldList());
    group.aggCalls.forEach(call -> row.add("w" + call.ordinal, call.getType()));
    RelNode logical =
        LogicalWindow.create(
            cluster.traitSet(), List.of(), rows, List.of(), row.build(), List.of(group));
    RelNode window =
        requireNonNull(((ConverterRule) EnumerableRules.ENUMERABLE_WINDOW_RULE).convert(logical));
    List<RexNode> kept =
        new ArrayList<>(cluster.getRexBuilder().identityProjects(window.getRowType()));
    kept.subList(1, columns.size()).clear();
    List<Type> types = Stream.concat(Stream.of(Type.INT), results.stream().map(Ref::type)).toList();
    String name = results.stream().map(Ref::name).collect(Collectors.joining(", "));
    return new CalciteProgram(name, Relations.project(window, kept), types, CalciteValues.OPAQUE);
  }

  private RexWindowBound bound(RexWindowBound bound) {
    RexNode offset = bound.getOffset();
    if (offset == null) {
      return bound;
    }
    RexNode distance = input(expressions.translate(offset));
    return bound.isPreceding()
        ? RexWindowBounds.preceding(distance)
        : RexWindowBounds.following(distance);
  }

  private RexNode input(Term term) {
    return new RexInputRef(
        field(term), ((Types) expressions.cluster().getTypeFactory()).toCalcite(term.type(), true));
  }

  private int field(Term term) {
    columns.add(projection.column("argument", term));
    return columns.size() - 1;
  }
}
