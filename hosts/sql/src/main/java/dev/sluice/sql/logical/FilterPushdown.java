package dev.sluice.sql.logical;

import dev.sluice.spi.type.Type;
import dev.sluice.sql.logical.Node.JoinKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves each condition as near to the scans as it can go, and gathers adjacent inner joins into one
 * step. A condition that is not deterministic stays where the query put it.
 */
final class FilterPushdown {
  private static final int MAX_INLINED_SIZE = 200;

  private FilterPushdown() {}

  static Node push(Node node) {
    return push(node, List.of());
  }

  private static Node push(Node node, List<Term> conditions) {
    List<Term> above = Conjuncts.normalize(conditions);
    Node pushed = pushInto(node, above);
    return Node.Filter.of(pushed, above);
  }

  /** Removes from {@code above} the conjuncts that the result checks. */
  private static Node pushInto(Node node, List<Term> above) {
    if (node instanceof Node.Filter filter) {
      List<Term> all = new ArrayList<>(filter.conjuncts());
      all.addAll(Conjuncts.takeOver(above, filter.outputs()));
      return push(filter.input(), all);
    } else if (node instanceof Node.Scan scan) {
      List<Term> all = new ArrayList<>(scan.conjuncts());
      all.addAll(Conjuncts.takeOver(above, scan.outputs()));
      return new Node.Scan(scan.table(), scan.columns(), scan.outputs(), all, scan.sampling());
    } else if (node instanceof Node.Extend extend) {
      return pushIntoExtend(extend, above);
    } else if (node instanceof Node.InnerJoins joins) {
      return new Gathering(Conjuncts.takeOver(above, joins.outputs())).push(joins);
    } else if (node instanceof Node.Join join) {
      Node tightened = tighten(join, above);
      return tightened instanceof Node.Join outer
          ? pushIntoJoin(outer, above)
          : pushInto(tightened, above);
    } else if (node instanceof Node.Aggregate aggregate && !aggregate.keys().isEmpty()) {
      return node.map(input -> push(input, Conjuncts.takeOver(above, aggregate.keys())));
    } else if (node instanceof Node.Unnest
        || (node instanceof Node.Sort sort
            && sort.offset() == 0
            && sort.limit() == Node.NO_LIMIT)) {
      return node.map(input -> push(input, Conjuncts.takeOver(above, input.outputs())));
    } else if (node instanceof Node.Union union) {
      return pushIntoUnion(union, Conjuncts.takeOver(above, union.outputs()));
    }
    return node.map(FilterPushdown::push);
  }

  private static Node pushIntoExtend(Node.Extend extend, List<Term> above) {
    List<Term> below = new ArrayList<>();
    above.removeIf(
        conjunct -> {
          Term inlined = Terms.substitute(conjunct, extend.computed());
          // Each level of nesting could double a condition that repeats a computed column.
          boolean small = size(inlined) <= Math.max(size(conjunct), MAX_INLINED_SIZE);
          return small && Terms.isDeterministic(inlined) && below.add(inlined);
        });
    return extend.map(input -> push(input, below));
  }

  private static int size(Term term) {
    return 1 + term.operands().stream().mapToInt(FilterPushdown::size).sum();
  }

  private static Node pushIntoUnion(Node.Union union, List<Term> conjuncts) {
    List<Node.Relation> inputs = new ArrayList<>();
    for (Node.Relation input : union.inputs()) {
      Map<Ref, Ref> columns = new HashMap<>();
      for (int i = 0; i < input.columns().size(); i++) {
        columns.put(union.outputs().get(i), input.columns().get(i));
      }
      List<Term> restated = Terms.map(conjuncts, conjunct -> Terms.substitute(conjunct, columns));
      inputs.add(input.map(node -> push(node, restated)));
    }
    return new Node.Union(inputs, union.outputs());
  }

  private static Node pushIntoJoin(Node.Join join, List<Term> above) {
    if (join.kind() == JoinKind.FULL) {
      return join.map(FilterPushdown::push);
    }
    List<Term> on = Conjuncts.normalize(join.conjuncts());
    List<Term> left = Conjuncts.takeOver(above, join.left().outputs());
    List<Term> right = new ArrayList<>();
    if (join.kind() != JoinKind.NOT_IN) {
      right.addAll(Conjuncts.takeOver(on, join.right().outputs()));
      right.addAll(Conjuncts.takeOver(Conjuncts.carriedOver(left, on), join.right().outputs()));
    }
    if (join.kind() == JoinKind.SEMI) {
      left.addAll(Conjuncts.takeOver(on, join.left().outputs()));
    }
    List<Node> sides = List.of(push(join.left(), left), push(join.right(), right));
    return new Node.Join(join.kind(), sides.get(0), sides.get(1), plainEqualities(on, sides));
  }

  /** An outer join without the padded rows that the conjuncts above it would drop. */
  private static Node tighten(Node.Join join, List<Term> above) {
    if (join.kind().filters()) {
      return join;
    }
    Term condition = Terms.and(above);
    boolean keepsLeft = !Terms.rejectsNulls(condition, join.right().outputs());
    boolean keepsRight =
        join.kind() == JoinKind.FULL && !Terms.rejectsNulls(condition, join.left().outputs());
    if (keepsLeft && keepsRight) {
      return join;
    } else if (keepsLeft) {
      return new Node.Join(JoinKind.LEFT, join.left(), join.right(), join.conjuncts());
    } else if (keepsRight) {
      return new Node.Join(JoinKind.LEFT, join.right(), join.left(), join.conjuncts());
    }
    return new Node.InnerJoins(List.of(join.left(), join.right()), join.conjuncts());
  }

  /** Drops the null-safety of keys that are never NULL, so that they yield runtime filters. */
  private static List<Term> plainEqualities(List<Term> conjuncts, List<Node> inputs) {
    return Terms.map(
        conjuncts,
        conjunct ->
            conjunct.is(Op.NOT_DISTINCT)
                    && conjunct.operands().stream()
                        .anyMatch(key -> key instanceof Ref ref && neverNull(inputs, ref))
                ? new Term.Call(Op.EQUAL, conjunct.operands(), Type.BOOLEAN)
                : conjunct);
  }

  private static boolean neverNull(List<Node> nodes, Ref ref) {
    return nodes.stream().anyMatch(node -> node.outputs().contains(ref) && neverNull(node, ref));
  }

  private static boolean neverNull(Node node, Ref ref) {
    if (node instanceof Node.Scan scan) {
      return Terms.rejectsNulls(Terms.and(scan.conjuncts()), List.of(ref));
    } else if (node instanceof Node.InnerJoins joins) {
      return Terms.rejectsNulls(Terms.and(joins.conjuncts()), List.of(ref))
          || neverNull(joins.inputs(), ref);
    } else if (node instanceof Node.Aggregate aggregate) {
      return neverNull(List.of(aggregate.input()), ref);
    } else if (node instanceof Node.Filter filter) {
      return neverNull(filter.input(), ref);
    }
    return node instanceof Node.Extend extend && neverNull(List.of(extend.input()), ref);
  }

  /** The inputs and conjuncts of adjacent inner joins, and the columns computed between them. */
  private static final class Gathering {
    private final List<Node> inputs = new ArrayList<>();
    private final List<Term> conditions;
    private final Map<Ref, Term> computed = new LinkedHashMap<>();

    Gathering(List<Term> conditions) {
      this.conditions = conditions;
    }

    Node push(Node.InnerJoins joins) {
      conditions.addAll(joins.conjuncts());
      joins.inputs().forEach(this::add);
      List<Term> conjuncts = Conjuncts.normalize(conditions);
      conjuncts.addAll(Conjuncts.carriedOver(conjuncts, conjuncts));
      List<List<Term>> own =
          inputs.stream().map(input -> Conjuncts.takeOver(conjuncts, input.outputs())).toList();
      for (int i = 0; i < inputs.size(); i++) {
        own.get(i).addAll(Conjuncts.impliedOver(conjuncts, inputs.get(i).outputs()));
        inputs.set(i, FilterPushdown.push(inputs.get(i), own.get(i)));
      }
      return Node.Extend.of(
          new Node.InnerJoins(inputs, plainEqualities(conjuncts, inputs)), computed);
    }

    private void add(Node input) {
      Node node = input instanceof Node.Join join ? tighten(join, conditions) : input;
      if (!endsInInnerJoins(node)) {
        inputs.add(node);
      } else if (node instanceof Node.InnerJoins joins) {
        conditions.addAll(joins.conjuncts());
        joins.inputs().forEach(this::add);
      } else if (node instanceof Node.Filter filter) {
        conditions.addAll(0, filter.conjuncts());
        add(filter.input());
      } else if (node instanceof Node.Extend extend) {
        conditions.replaceAll(condition -> Terms.substitute(condition, extend.computed()));
        computed.replaceAll((ref, term) -> Terms.substitute(term, extend.computed()));
        computed.putAll(extend.computed());
        add(extend.input());
      }
    }

    private static boolean endsInInnerJoins(Node node) {
      if (node instanceof Node.Filter filter) {
        return filter.conjuncts().stream().allMatch(Terms::isDeterministic)
            && endsInInnerJoins(filter.input());
      } else if (node instanceof Node.Extend extend) {
        return extend.computed().values().stream().allMatch(Terms::isDeterministic)
            && endsInInnerJoins(extend.input());
      }
      return node instanceof Node.InnerJoins joins
          && joins.conjuncts().stream().allMatch(Terms::isDeterministic);
    }
  }
}
