package dev.sluice.sql.logical;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Turns each group of inner joins into a tree of pairs. It joins the two parts that give and hold
 * the fewest rows, again and again, and takes a cross product only where no equality connects any
 * two.
 */
public final class JoinOrder {
  private final Estimates estimates;
  private final List<Node> parts;
  private final List<Term> pending;
  private final Classes equal = new Classes();
  private final Classes enforced = new Classes();
  private final Map<Term, Double> domains = new HashMap<>();

  private JoinOrder(List<Node> inputs, List<Term> conjuncts, Estimates estimates) {
    this.estimates = estimates;
    this.parts = new ArrayList<>(inputs);
    this.pending = new ArrayList<>(conjuncts);
    for (Term conjunct : conjuncts) {
      if (conjunct.is(Op.EQUAL) && conjunct.operands().stream().allMatch(this::noteDomain)) {
        equal.unite(conjunct.operand(0), conjunct.operand(1));
      }
    }
  }

  /** Orders every group of joins in a plan. */
  public static Node order(Node node, Estimates estimates) {
    if (node instanceof Node.InnerJoins joins) {
      return new JoinOrder(ordered(joins.inputs(), estimates), joins.conjuncts(), estimates)
          .joinAll();
    } else if (node instanceof Node.Join semi
        && semi.kind() == Node.JoinKind.SEMI
        && semi.left() instanceof Node.InnerJoins joins) {
      return orderUnderSemiJoin(joins, order(semi.right(), estimates), semi.conjuncts(), estimates);
    }
    return node.map(input -> order(input, estimates));
  }

  /** Applies a semi join first, if it filters one input and its right side is the smaller. */
  private static Node orderUnderSemiJoin(
      Node.InnerJoins joins, Node right, List<Term> on, Estimates estimates) {
    List<Node> inputs = ordered(joins.inputs(), estimates);
    Set<Ref> read = Terms.refs(on);
    right.outputs().forEach(read::remove);
    for (int i = 0; i < inputs.size(); i++) {
      Node input = inputs.get(i);
      if (input.outputs().containsAll(read) && estimates.rows(right) < estimates.rows(input)) {
        inputs.set(i, new Node.Join(Node.JoinKind.SEMI, input, right, on));
        return new JoinOrder(inputs, joins.conjuncts(), estimates).joinAll();
      }
    }
    Node left = new JoinOrder(inputs, joins.conjuncts(), estimates).joinAll();
    return new Node.Join(Node.JoinKind.SEMI, left, right, on);
  }

  private static List<Node> ordered(List<Node> inputs, Estimates estimates) {
    return new ArrayList<>(inputs.stream().map(input -> order(input, estimates)).toList());
  }

  private boolean noteDomain(Term key) {
    for (Node part : parts) {
      if (Terms.isOver(key, part.outputs()) && Terms.isDeterministic(key)) {
        domains.put(key, estimates.domain(part, key));
        return true;
      }
    }
    return false;
  }

  private Node joinAll() {
    while (parts.size() > 1) {
      List<Set<Ref>> columns = parts.stream().map(part -> Set.copyOf(part.outputs())).toList();
      List<Candidate> candidates = new ArrayList<>();
      for (int i = 0; i < parts.size(); i++) {
        for (int j = i + 1; j < parts.size(); j++) {
          candidates.add(candidate(i, j, columns.get(i), columns.get(j)));
        }
      }
      join(
          Collections.min(
              candidates,
              Comparator.comparing(Candidate::isProduct).thenComparingDouble(this::cost)));
    }
    return Node.Filter.of(parts.get(0), pending);
  }

  private double cost(Candidate pair) {
    return pair.rows()
        + Math.min(estimates.rows(parts.get(pair.left())), estimates.rows(parts.get(pair.right())));
  }

  private Candidate candidate(int i, int j, Set<Ref> left, Set<Ref> right) {
    List<Term> keys = new ArrayList<>();
    double combinations = 1;
    double widest = 1;
    double table = 1;
    for (Set<Term> members : equal.all()) {
      Optional<Term> leftKey = members.stream().filter(key -> Terms.isOver(key, left)).findFirst();
      Optional<Term> rightKey =
          members.stream().filter(key -> Terms.isOver(key, right)).findFirst();
      if (leftKey.isPresent() && rightKey.isPresent()) {
        keys.add(Terms.test(Op.EQUAL, leftKey.get(), rightKey.get()));
        double values = members.stream().mapToDouble(this::domain).min().orElseThrow();
        combinations *= values;
        widest = Math.max(widest, values);
        table = Math.max(table, Math.min(domain(leftKey.get()), domain(rightKey.get())));
      }
    }
    double leftRows = estimates.rows(parts.get(i));
    double rightRows = estimates.rows(parts.get(j));
    if (keys.isEmpty() && pending.stream().anyMatch(term -> connects(term, left, right))) {
      return new Candidate(i, j, keys, false, Math.max(leftRows, rightRows));
    }
    // Several keys together have no more values than the smaller table has rows.
    double values = Math.min(combinations, Math.max(widest, table));
    return new Candidate(i, j, keys, keys.isEmpty(), leftRows * rightRows / values);
  }

  private static boolean connects(Term term, Set<Ref> left, Set<Ref> right) {
    return (term.is(Op.EQUAL) || term.is(Op.NOT_DISTINCT))
        && term.operands().stream().anyMatch(key -> Terms.isOver(key, left))
        && term.operands().stream().anyMatch(key -> Terms.isOver(key, right));
  }

  private void join(Candidate best) {
    Node right = parts.remove(best.right());
    Node left = parts.remove(best.left());
    List<Ref> columns = new ArrayList<>(left.outputs());
    columns.addAll(right.outputs());
    List<Term> on = new ArrayList<>(best.keys());
    on.addAll(Conjuncts.takeOver(pending, columns));
    on.removeIf(
        term ->
            term.is(Op.EQUAL)
                && !term.operand(0).equals(term.operand(1))
                && !enforced.unite(term.operand(0), term.operand(1)));
    Node join = new Node.Join(Node.JoinKind.INNER, left, right, on);
    estimates.remember(join, best.rows());
    parts.add(join);
  }

  private double domain(Term key) {
    return requireNonNull(domains.get(key));
  }

  private record Candidate(int left, int right, List<Term> keys, boolean isProduct, double rows) {}

  /** Groups of terms that are equal. */
  private static final class Classes {
    private final List<Set<Term>> classes = new ArrayList<>();

    /** Returns false if the two were known to be equal. */
    boolean unite(Term a, Term b) {
      Set<Term> united = new LinkedHashSet<>();
      for (Iterator<Set<Term>> each = classes.iterator(); each.hasNext(); ) {
        Set<Term> members = each.next();
        if (members.contains(a) && members.contains(b)) {
          return false;
        } else if (members.contains(a) || members.contains(b)) {
          united.addAll(members);
          each.remove();
        }
      }
      united.add(a);
      united.add(b);
      return classes.add(united);
    }

    List<Set<Term>> all() {
      return classes;
    }
  }
}
