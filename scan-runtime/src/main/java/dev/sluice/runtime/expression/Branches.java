package dev.sluice.runtime.expression;

import dev.sluice.runtime.filter.NullFlags;
import dev.sluice.runtime.filter.RowFilter;
import dev.sluice.runtime.filter.Selections;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * CASE and COALESCE. A result is computed only for the rows that take it, so it may guard an error.
 */
final class Branches implements Evaluator {
  /** A result, for the rows that pass a condition or, with none, where the result is not NULL. */
  private record Branch(@Nullable RowFilter condition, Evaluator result) {}

  private final List<Branch> branches;
  private final Evaluator otherwise;
  private final boolean otherwiseIsFixed;
  private final Interleaver merged;

  private Branches(Type type, List<Branch> branches, Expression otherwise) {
    this.branches = branches;
    this.otherwise = Evaluators.of(Evaluators.as(type, otherwise));
    this.otherwiseIsFixed =
        otherwise instanceof Expression.Literal literal
            && (literal.type().equals(type) || literal.value() == null);
    this.merged = new Interleaver(type);
  }

  static Evaluator ofCase(Type type, List<Expression> operands) {
    List<Branch> branches = new ArrayList<>();
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      branches.add(
          new Branch(
              Evaluators.filter(operands.get(i)),
              Evaluators.of(Evaluators.as(type, operands.get(i + 1)))));
    }
    boolean hasElse = operands.size() % 2 == 1;
    return new Branches(
        type,
        branches,
        hasElse ? operands.get(operands.size() - 1) : new Expression.Literal(type, null));
  }

  static Evaluator ofCoalesce(Type type, List<Expression> operands) {
    List<Branch> branches = new ArrayList<>();
    for (Expression operand : operands.subList(0, operands.size() - 1)) {
      branches.add(new Branch(null, Evaluators.of(Evaluators.as(type, operand))));
    }
    return new Branches(type, branches, operands.get(operands.size() - 1));
  }

  @Override
  public Vector evaluate(Rows rows) {
    List<Interleaver.Part> parts = new ArrayList<>();
    Selection open = Selection.prefix(rows.count());
    for (int i = 0; i < branches.size() && open.size() > 0; i++) {
      Branch branch = branches.get(i);
      Rows candidates = rows.subset(open);
      Selection taken;
      if (branch.condition() == null) {
        Vector values = branch.result().evaluate(candidates);
        taken = Selections.flagged(NullFlags.of(values), false, open.size());
        parts.add(new Interleaver.Part(open.narrow(taken), values.select(taken)));
      } else {
        taken = branch.condition().select(candidates);
        if (taken.size() > 0) {
          parts.add(
              new Interleaver.Part(
                  open.narrow(taken), branch.result().evaluate(candidates.subset(taken))));
        }
      }
      if (otherwiseIsFixed && i == branches.size() - 1 && taken.size() < open.size()) {
        // Laying a constant under all rows is cheaper than finding the rows that are left.
        parts.add(
            0, new Interleaver.Part(Selection.prefix(rows.count()), otherwise.evaluate(rows)));
        return merged.of(parts, rows.count());
      }
      open = open.narrow(Selections.complement(taken, open.size()));
    }
    if (open.size() > 0) {
      parts.add(new Interleaver.Part(open, otherwise.evaluate(rows.subset(open))));
    }
    return merged.of(parts, rows.count());
  }
}
