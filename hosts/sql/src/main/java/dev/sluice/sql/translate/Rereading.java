package dev.sluice.sql.translate;

import dev.sluice.sql.logical.Node;
import dev.sluice.sql.logical.Node.Relation;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.logical.Terms;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Gives copies of an input that all have the same rows. Most inputs are simply read again, which
 * holds nothing in memory. One that is left to chance is read once, and its rows are shared.
 */
final class Rereading implements Supplier<Relation> {
  private final Supplier<Relation> copies;
  private final Object key = new Object();

  Rereading(Supplier<Relation> copies) {
    this.copies = copies;
  }

  @Override
  public Relation get() {
    Relation copy = copies.get();
    if (isRepeatable(copy.node())) {
      return copy;
    }
    // A computed column may be meant for only some rows, so it stays above unless it is random.
    Map<Ref, Term> above = new LinkedHashMap<>();
    Map<Ref, Term> below = new LinkedHashMap<>();
    Node rows = copy.node();
    if (rows instanceof Node.Extend extend) {
      extend
          .computed()
          .forEach((ref, term) -> (Terms.isDeterministic(term) ? above : below).put(ref, term));
      rows = Node.Extend.of(extend.input(), below);
    }
    above.keySet().retainAll(copy.columns());
    List<Term> read = copy.columns().stream().map(ref -> above.getOrDefault(ref, ref)).toList();
    Node shared = new Node.Shared(new Relation(rows, List.copyOf(Terms.refs(read))), key);
    return new Relation(Node.Extend.of(shared, above), copy.columns());
  }

  private static boolean isRepeatable(Node node) {
    List<Node> inputs = new ArrayList<>();
    Node unused =
        node.map(
            input -> {
              inputs.add(input);
              return input;
            });
    return isRepeatableStep(node) && inputs.stream().allMatch(Rereading::isRepeatable);
  }

  /** A limit, a window and Calcite's aggregates all depend on the order in which rows arrive. */
  private static boolean isRepeatableStep(Node node) {
    if (node instanceof Node.Sort sort) {
      return sort.offset() == 0 && sort.limit() == Node.NO_LIMIT;
    } else if (node instanceof Node.Aggregate aggregate) {
      return aggregate.measures().stream().allMatch(Rereading::ignoresOrder);
    }
    return !(node instanceof Node.Windowed || node instanceof Node.Bridged)
        && termsOf(node).stream().allMatch(Terms::isDeterministic);
  }

  private static boolean ignoresOrder(Node.Measure measure) {
    return switch (measure.function()) {
      case MIN, MAX, SINGLE_VALUE -> true;
      case ANY_VALUE -> false;
      default -> measure.argument() == null || !measure.argument().type().isFloating();
    };
  }

  private static Collection<Term> termsOf(Node node) {
    if (node instanceof Node.Extend extend) {
      return extend.computed().values();
    } else if (node instanceof Node.Filter filter) {
      return filter.conjuncts();
    } else if (node instanceof Node.InnerJoins joins) {
      return joins.conjuncts();
    } else if (node instanceof Node.Constants constants) {
      return constants.rows().stream().flatMap(List::stream).toList();
    }
    return node instanceof Node.Join join ? join.conjuncts() : List.of();
  }
}
