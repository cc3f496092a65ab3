package dev.sluice.sql.logical;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What follows from a list of conditions that all hold. */
final class Conjuncts {
  private Conjuncts() {}

  /** Splits conditions at AND, and takes what all branches of an OR share out of it. */
  static List<Term> normalize(List<Term> conditions) {
    Set<Term> conjuncts = new LinkedHashSet<>();
    for (Term condition : conditions) {
      for (Term conjunct : Terms.split(Op.AND, condition)) {
        boolean factors = conjunct.is(Op.OR) && Terms.isDeterministic(conjunct);
        conjuncts.addAll(factors ? factor(conjunct) : List.of(conjunct));
      }
    }
    conjuncts.remove(Terms.TRUE);
    return new ArrayList<>(conjuncts);
  }

  /** Removes the conjuncts that read only some columns, and returns them. */
  static List<Term> takeOver(List<Term> conjuncts, Collection<Ref> columns) {
    Set<Ref> known = new HashSet<>(columns);
    List<Term> taken = new ArrayList<>();
    conjuncts.removeIf(
        conjunct ->
            known.containsAll(Terms.refs(conjunct))
                && Terms.isDeterministic(conjunct)
                && taken.add(conjunct));
    return taken;
  }

  /** Conditions on some columns alone that follow from the ORs which also read others. */
  static List<Term> impliedOver(List<Term> conjuncts, Collection<Ref> columns) {
    List<Term> implied = new ArrayList<>();
    for (Term conjunct : conjuncts) {
      List<Term> branches =
          Terms.map(
              Terms.split(Op.OR, conjunct),
              branch -> Terms.and(takeOver(new ArrayList<>(Terms.split(Op.AND, branch)), columns)));
      if (conjunct.is(Op.OR) && !branches.contains(Terms.TRUE)) {
        implied.add(Terms.or(branches));
      }
    }
    return implied;
  }

  /** The comparisons with constants among {@code facts}, restated for columns equal to theirs. */
  static List<Term> carriedOver(List<Term> facts, List<Term> equalities) {
    Set<Term> known = new LinkedHashSet<>(facts);
    Deque<Term> pending = new ArrayDeque<>(facts);
    List<Term> carried = new ArrayList<>();
    while (!pending.isEmpty()) {
      Term fact = pending.remove();
      Set<Ref> read = Terms.refs(fact);
      if (read.size() != 1 || !comparesColumn(fact)) {
        continue;
      }
      Ref from = read.iterator().next();
      for (Term equality : equalities) {
        int side = equality.is(Op.EQUAL) ? equality.operands().indexOf(from) : -1;
        if (side >= 0
            && equality.operand(1 - side) instanceof Ref to
            && to.type().equals(from.type())) {
          Term restated = Terms.substitute(fact, Map.of(from, to));
          if (known.add(restated)) {
            carried.add(restated);
            pending.add(restated);
          }
        }
      }
    }
    return carried;
  }

  private static boolean comparesColumn(Term fact) {
    return fact instanceof Term.Call call
        && (call.op().isComparison() || call.op() == Op.IN)
        && Terms.isDeterministic(fact)
        && call.operands().stream()
            .allMatch(operand -> operand instanceof Ref || Terms.refs(operand).isEmpty());
  }

  private static List<Term> factor(Term or) {
    List<List<Term>> branches =
        Terms.split(Op.OR, or).stream().map(branch -> Terms.split(Op.AND, branch)).toList();
    List<Term> shared = new ArrayList<>(branches.get(0));
    branches.forEach(shared::retainAll);
    List<Term> rests =
        branches.stream()
            .map(
                branch ->
                    Terms.and(branch.stream().filter(term -> !shared.contains(term)).toList()))
            .toList();
    if (!rests.contains(Terms.TRUE)) {
      shared.add(Terms.or(rests));
    }
    return shared;
  }
}
