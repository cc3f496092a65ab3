package dev.sluice.sql.logical;

import dev.sluice.spi.type.Column;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Drops every column, computation and aggregate that nothing reads. */
final class ColumnPruning {
  private ColumnPruning() {}

  static Node.Relation prune(Node.Relation relation) {
    return relation.map(node -> prune(node, new HashSet<>(relation.columns())));
  }

  private static Node prune(Node node, Set<Ref> needed) {
    if (node instanceof Node.Scan scan) {
      List<Ref> outputs = scan.outputs().stream().filter(needed::contains).toList();
      Map<Ref, Column> columns = new HashMap<>(scan.columns());
      columns.keySet().retainAll(Terms.plusRefs(new HashSet<>(outputs), scan.conjuncts()));
      return new Node.Scan(scan.table(), columns, outputs, scan.conjuncts(), scan.sampling());
    } else if (node instanceof Node.Extend extend) {
      Map<Ref, Term> computed = new LinkedHashMap<>(extend.computed());
      computed.keySet().retainAll(needed);
      return Node.Extend.of(
          prune(extend.input(), Terms.plusRefs(needed, computed.values())), computed);
    } else if (node instanceof Node.Aggregate aggregate) {
      return pruneAggregate(aggregate, needed);
    } else if (node instanceof Node.Union union) {
      List<Node.Relation> inputs =
          union.inputs().stream()
              .map(input -> new Node.Relation(input.node(), keep(input.columns(), union, needed)))
              .map(ColumnPruning::prune)
              .toList();
      return new Node.Union(inputs, keep(union.outputs(), union, needed));
    } else if (node instanceof Node.Shared shared) {
      return new Node.Shared(prune(shared.input()), shared.key());
    } else if (node instanceof Node.Bridged bridged) {
      List<Node.Relation> inputs = bridged.inputs().stream().map(ColumnPruning::prune).toList();
      return new Node.Bridged(inputs, bridged.program(), bridged.outputs());
    }
    Set<Ref> read = Terms.plusRefs(needed, termsOf(node));
    return node.map(input -> prune(input, read));
  }

  private static Node pruneAggregate(Node.Aggregate aggregate, Set<Ref> needed) {
    List<Node.Measure> measures =
        aggregate.measures().stream().filter(measure -> needed.contains(measure.output())).toList();
    if (measures.isEmpty() && aggregate.keys().isEmpty()) {
      return new Node.Constants(List.of(), List.of(List.of()));
    }
    Node.Aggregate kept = new Node.Aggregate(aggregate.input(), aggregate.keys(), measures);
    return kept.map(input -> prune(input, kept.reads()));
  }

  /** What a step that passes its inputs' columns on reads itself. */
  private static List<? extends Term> termsOf(Node node) {
    if (node instanceof Node.Filter filter) {
      return filter.conjuncts();
    } else if (node instanceof Node.InnerJoins joins) {
      return joins.conjuncts();
    } else if (node instanceof Node.Join join) {
      return join.conjuncts();
    } else if (node instanceof Node.Sort sort) {
      return sort.keys().stream().map(Node.Ordering::column).toList();
    } else if (node instanceof Node.Unnest unnest) {
      return List.of(unnest.collection());
    }
    return node instanceof Node.Windowed window ? window.input().columns() : List.of();
  }

  private static List<Ref> keep(List<Ref> columns, Node.Union union, Set<Ref> needed) {
    return IntStream.range(0, columns.size())
        .filter(i -> needed.contains(union.outputs().get(i)))
        .mapToObj(columns::get)
        .toList();
  }
}
