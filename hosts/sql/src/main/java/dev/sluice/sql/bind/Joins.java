package dev.sluice.sql.bind;

import dev.sluice.spi.type.Type;
import dev.sluice.sql.logical.CommonType;
import dev.sluice.sql.logical.Node;
import dev.sluice.sql.logical.Op;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.logical.Terms;
import dev.sluice.sql.operator.Join;
import dev.sluice.sql.operator.JoinOperator;
import java.util.ArrayList;
import java.util.List;

/** Builds a hash join: its keys, the condition that is left, and the side that it stores. */
final class Joins {
  private final List<Term> leftKeys = new ArrayList<>();
  private final List<Term> rightKeys = new ArrayList<>();
  private final List<Boolean> nullSafe = new ArrayList<>();
  private final List<Term> rest = new ArrayList<>();

  private Joins() {}

  /** Joins two steps on some bound conjuncts. */
  static Step join(
      Node.JoinKind kind, Step left, Step right, List<Term> conjuncts, Join.Side build) {
    Joins split = new Joins();
    for (Term conjunct : conjuncts) {
      if (!split.addKey(conjunct, 0, left, right) && !split.addKey(conjunct, 1, left, right)) {
        split.rest.add(conjunct);
      }
    }
    if (kind == Node.JoinKind.NOT_IN && split.leftKeys.isEmpty()) {
      Term maybe = Terms.test(Op.COALESCE, conjuncts.get(0), Terms.TRUE);
      return join(Node.JoinKind.ANTI, left, right, List.of(maybe), build);
    }
    return split.operator(
        kind, withKeys(left, split.leftKeys), withKeys(right, split.rightKeys), build);
  }

  private boolean addKey(Term conjunct, int leftSide, Step left, Step right) {
    if (!(conjunct.is(Op.EQUAL) || conjunct.is(Op.NOT_DISTINCT))
        || !Terms.isDeterministic(conjunct)
        || !Terms.isOver(conjunct.operand(leftSide), left.row())
        || !Terms.isOver(conjunct.operand(1 - leftSide), right.row())) {
      return false;
    }
    Term leftKey = conjunct.operand(leftSide);
    Term rightKey = conjunct.operand(1 - leftSide);
    boolean integers = leftKey.type().isInteger() && rightKey.type().isInteger();
    Type type = CommonType.of(leftKey.type(), rightKey.type()).orElseThrow();
    leftKeys.add(integers ? leftKey : Terms.convert(leftKey, type));
    rightKeys.add(integers ? rightKey : Terms.convert(rightKey, type));
    nullSafe.add(conjunct.is(Op.NOT_DISTINCT));
    return true;
  }

  /** Computes the keys that are no columns, and replaces them by their columns. */
  private static Step withKeys(Step input, List<Term> keys) {
    List<Term> computed = new ArrayList<>();
    List<Ref> columns = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      if (!(keys.get(i) instanceof Ref)) {
        Ref column = new Ref("key", keys.get(i).type());
        computed.add(keys.set(i, column));
        columns.add(column);
      }
    }
    return input.extend(computed, columns);
  }

  private Step operator(Node.JoinKind kind, Step left, Step right, Join.Side build) {
    List<Join.Key> keys = new ArrayList<>();
    for (int i = 0; i < nullSafe.size(); i++) {
      keys.add(
          new Join.Key(
              left.index((Ref) leftKeys.get(i)),
              right.index((Ref) rightKeys.get(i)),
              nullSafe.get(i)));
    }
    List<Ref> both = left.plus(right.row());
    Join join =
        new Join(
            kind == Node.JoinKind.NOT_IN
                ? Join.Kind.NULL_AWARE_ANTI
                : Join.Kind.valueOf(kind.name()),
            keys,
            rest.isEmpty() ? null : Binder.expression(Terms.and(rest), both),
            build);
    return new Step(
        new JoinOperator(left.operator(), right.operator(), join),
        kind.filters() ? left.row() : both);
  }
}
