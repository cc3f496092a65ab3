package dev.sluice.sql.logical;

import dev.sluice.runtime.expression.VectorFunction;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An expression of a plan. */
public sealed interface Term
    permits Ref, Term.Literal, Term.Slot, Term.Subquery, Term.Call, Term.Apply {
  Type type();

  default List<Term> operands() {
    return List.of();
  }

  /** This term with each operand changed. */
  default Term map(UnaryOperator<Term> change) {
    return this;
  }

  /** Whether this is a call of an operation. */
  default boolean is(Op op) {
    return this instanceof Call call && call.op() == op;
  }

  default Term operand(int index) {
    return operands().get(index);
  }

  /** A value that is known, of the class that its type's kind names. */
  record Literal(Type type, @Nullable Object value) implements Term {}

  /** A value that each run of a cached plan supplies. */
  record Slot(int index, Type type) implements Term {
    /** The time at which the statement began. */
    public static final Slot NOW = new Slot(-1, Type.INSTANT);
  }

  /** The value of one of the plan's uncorrelated subqueries, which run before the rest. */
  record Subquery(int index, Type type) implements Term {}

  /** An operation. */
  record Call(Op op, List<Term> operands, Type type) implements Term {
    @Override
    public Term map(UnaryOperator<Term> change) {
      return new Call(op, Terms.map(operands, change), type);
    }
  }

  /** A function that the planner knows only by name. */
  record Apply(VectorFunction function, List<Term> operands, Type type) implements Term {
    @Override
    public Term map(UnaryOperator<Term> change) {
      return new Apply(function, Terms.map(operands, change), type);
    }
  }
}
