package dev.sluice.sql.translate;

import dev.sluice.spi.type.Type;
import dev.sluice.sql.calcite.Types;
import dev.sluice.sql.logical.CommonType;
import dev.sluice.sql.logical.Node;
import dev.sluice.sql.logical.Op;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.logical.Terms;
import dev.sluice.sql.window.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;

/** Translates the functions over one window into a sort and the step that computes them. */
final class Windows {
  private final Expressions expressions;
  private final Projection projection;
  private final List<Ref> columns = new ArrayList<>();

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
    List<Node.Ordering> order = new ArrayList<>();
    for (RexNode key : window.partitionKeys) {
      order.add(new Node.Ordering(columns.get(field(expressions.translate(key))), false, false));
    }
    for (RexFieldCollation key : window.orderKeys) {
      Ref column = columns.get(field(widened(expressions.translate(key.getKey()), window)));
      order.add(
          new Node.Ordering(
              column,
              key.getDirection().isDescending(),
              key.getNullDirection() == RelFieldCollation.NullDirection.FIRST));
    }
    int partitionKeys = window.partitionKeys.size();
    boolean descending = !window.orderKeys.isEmpty() && order.get(partitionKeys).descending();
    List<Ref> results = new ArrayList<>();
    Window described =
        new Window(
            partitionKeys,
            window.orderKeys.size(),
            descending,
            bound(window, window.getLowerBound(), descending),
            bound(window, window.getUpperBound(), descending),
            Window.Exclusion.valueOf(window.getExclude().name().replace("EXCLUDE_", "")),
            functions.stream().map(over -> call(over, results)).toList());
    Node sorted =
        order.isEmpty()
            ? projection.node()
            : new Node.Sort(projection.node(), order, 0, Node.NO_LIMIT);
    return new Node.Windowed(new Node.Relation(sorted, columns), described, results);
  }

  private Window.Call call(RexOver over, List<Ref> results) {
    String name = over.getOperator().getName();
    Window.Kind kind = kindOf(name);
    if (over.isDistinct() || (kind == Window.Kind.COUNT && over.getOperands().size() > 1)) {
      throw Relations.unsupported("DISTINCT, or a count of several values, over a window");
    }
    Type type = Types.toSluice(over.getType());
    List<Integer> arguments = new ArrayList<>();
    for (Term operand : expressions.translate(over.getOperands())) {
      boolean isCount = kind == Window.Kind.NTILE || arguments.size() == 1;
      arguments.add(
          field(
              kind == Window.Kind.COUNT
                  ? operand
                  : Terms.convert(operand, isCount ? Type.BIGINT : type)));
    }
    Ref result = new Ref(name.toLowerCase(Locale.ROOT), type);
    results.add(result);
    Term zero = Terms.convert(new Term.Literal(Type.INT, 0L), type);
    expressions.define(
        over,
        name.equals("$SUM0")
            ? new Term.Call(Op.COALESCE, List.of(result, zero), type)
            : name.startsWith("STDDEV") ? Calls.own("sqrt", type, result) : result);
    return new Window.Call(kind, arguments, over.ignoreNulls(), type);
  }

  private static Window.Kind kindOf(String name) {
    return switch (name) {
      case "$SUM0" -> Window.Kind.SUM;
      case "EVERY", "BOOL_AND", "ANY_VALUE" -> Window.Kind.MIN;
      case "SOME", "BOOL_OR" -> Window.Kind.MAX;
      case "VARIANCE", "STDDEV", "STDDEV_SAMP" -> Window.Kind.VAR_SAMP;
      case "STDDEV_POP" -> Window.Kind.VAR_POP;
      default ->
          Arrays.stream(Window.Kind.values())
              .filter(kind -> kind.name().equals(name))
              .findFirst()
              .orElseThrow(() -> Relations.unsupported(name + " over a window"));
    };
  }

  private Window.Bound bound(RexWindow window, RexWindowBound bound, boolean descending) {
    RexNode offset = bound.getOffset();
    if (bound.isUnbounded() || (offset == null && !window.isRows())) {
      return new Window.Bound(
          bound.isUnbounded() ? Window.Anchor.PARTITION : Window.Anchor.PEERS, -1);
    }
    Term distance =
        offset == null ? new Term.Literal(Type.BIGINT, 0L) : expressions.translate(offset);
    boolean backward = bound.isPreceding() != (descending && !window.isRows());
    Term signed =
        backward ? new Term.Call(Op.NEGATE, List.of(distance), distance.type()) : distance;
    if (window.isRows() || offset == null) {
      return new Window.Bound(Window.Anchor.ROW, field(Terms.convert(signed, Type.BIGINT)));
    }
    Ref key = columns.get(window.partitionKeys.size());
    Term start = projection.definition(key);
    Term value =
        CommonType.isTemporal(key.type())
            ? Calls.own("$time_add", key.type(), Calls.unitOf(offset.getType()), signed, start)
            : new Term.Call(Op.ADD, List.of(start, signed), key.type());
    return new Window.Bound(Window.Anchor.VALUE, field(value));
  }

  /** A key in a type that also holds its bounds, which may lie between its values or past them. */
  private Term widened(Term key, RexWindow window) {
    Type type = key.type();
    for (RexWindowBound bound : List.of(window.getLowerBound(), window.getUpperBound())) {
      if (bound.getOffset() != null && !window.isRows()) {
        Type offset =
            CommonType.isTemporal(type)
                ? Type.TIMESTAMP
                : expressions.translate(bound.getOffset()).type();
        type = CommonType.of(type, offset).orElseThrow();
        type =
            CommonType.isExact(type)
                ? Type.decimal(Type.MAX_DECIMAL_PRECISION, type.scale())
                : type;
      }
    }
    return Terms.convert(key, type);
  }

  private int field(Term term) {
    columns.add(projection.column("argument", term));
    return columns.size() - 1;
  }
}
