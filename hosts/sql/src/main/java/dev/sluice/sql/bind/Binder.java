package dev.sluice.sql.bind;

import dev.sluice.runtime.bitmap.Bitmap;
import dev.sluice.runtime.expression.Evaluators;
import dev.sluice.runtime.expression.Expression;
import dev.sluice.runtime.expression.Operation;
import dev.sluice.runtime.expression.VectorFunction;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.InBitmap;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.logical.CommonType;
import dev.sluice.sql.logical.Op;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.logical.Terms;
import dev.sluice.sql.shape.Argument;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fills a term's slots, folds what is then constant, and turns it into an expression. */
final class Binder {
  private final List<Argument> arguments;
  private final Function<Term.Subquery, Term> subqueries;
  private final Instant now = Instant.now();

  /** Takes a function that gives a subquery's value, or the subquery itself to only explain. */
  Binder(List<Argument> arguments, Function<Term.Subquery, Term> subqueries) {
    this.arguments = arguments;
    this.subqueries = subqueries;
  }

  Term bind(Term term) {
    if (term instanceof Term.Slot slot) {
      return new Term.Literal(
          slot.type(), slot.equals(Term.Slot.NOW) ? now : arguments.get(slot.index()).value());
    } else if (term instanceof Term.Subquery subquery) {
      return subqueries.apply(subquery);
    } else if (term instanceof Ref || term instanceof Term.Literal) {
      return term;
    }
    Term bound = term.map(this::bind);
    if (bound instanceof Term.Call call && call.op().isComparison()) {
      bound =
          Terms.test(
              call.op(),
              compared(call.operand(0), call.operand(1)),
              compared(call.operand(1), call.operand(0)));
    } else if (bound.is(Op.IN)) {
      bound = Terms.test(Op.IN, withoutWidening(bound.operand(0)), bound.operand(1));
    }
    return fold(bound);
  }

  /** The value of a term that reads no column. */
  @Nullable Object value(Term term) {
    Term bound = bind(term);
    return bound instanceof Term.Literal literal
        ? literal.value()
        : Evaluators.constant(expression(bound, List.of()));
  }

  /** The expression of a bound term over some columns. */
  static Expression expression(Term term, List<Ref> row) {
    if (term instanceof Ref ref) {
      return new Expression.Input(row.indexOf(ref), ref.type());
    } else if (term instanceof Term.Literal literal) {
      return new Expression.Literal(literal.type(), literal.value());
    } else if (term instanceof Term.Subquery subquery) {
      return new Expression.Apply(
          new Unknown("subquery " + (subquery.index() + 1)), term.type(), List.of());
    } else if (term instanceof Term.Apply apply) {
      return new Expression.Apply(apply.function(), term.type(), expressions(term.operands(), row));
    }
    Op op = ((Term.Call) term).op();
    if (op.isComparison()) {
      return new Expression.Compare(
          Comparison.Operator.valueOf(op.name()),
          expression(term.operand(0), row),
          expression(term.operand(1), row));
    } else if (op == Op.IN || op == Op.MATCH || op == Op.IN_BITMAP) {
      return membership(term, row);
    }
    return new Expression.Call(
        Operation.valueOf(op.name()), term.type(), expressions(term.operands(), row));
  }

  static List<Expression> expressions(List<? extends Term> terms, List<Ref> row) {
    return terms.stream().map(term -> expression(term, row)).toList();
  }

  private static Expression membership(Term term, List<Ref> row) {
    Expression operand = expression(term.operand(0), row);
    Column column =
        new Column(term.operand(0) instanceof Ref ref ? ref.name() : "value", operand.type());
    Expression unknown = new Expression.Literal(Type.BOOLEAN, null);
    if (!(term.operand(1) instanceof Term.Literal literal)) {
      return term.is(Op.IN_BITMAP)
          ? expression(Predicates.containment(term), row)
          : new Expression.Apply(
              new Unknown(((Term.Call) term).op().name()),
              Type.BOOLEAN,
              List.of(operand, expression(term.operand(1), row)));
    } else if (term.is(Op.IN_BITMAP)) {
      Bitmap members =
          literal.value() instanceof byte[] bytes
              ? Bitmap.read(bytes, 0, bytes.length)
              : new Bitmap();
      return new Expression.Satisfies(new InBitmap(column, members), operand);
    } else if (literal.value() == null) {
      return unknown;
    } else if (term.is(Op.MATCH)) {
      return new Expression.Satisfies(Predicates.match(column, term), operand);
    }
    List<?> values = (List<?>) literal.value();
    Expression in = new Expression.Satisfies(Predicates.in(column, literal), operand);
    return values.contains(null)
        ? new Expression.Call(Operation.OR, Type.BOOLEAN, List.of(in, unknown))
        : in;
  }

  private static Term compared(Term operand, Term other) {
    return operand instanceof Term.Literal literal && literal.value() instanceof String text
        ? Terms.text(Bounds.unpadded(other.type(), text))
        : withoutWidening(operand);
  }

  /** Exact numbers compare as they are, and so do dates with timestamps. */
  private static Term withoutWidening(Term term) {
    if (term.is(Op.CAST)) {
      Type from = term.operand(0).type();
      Type to = term.type();
      boolean exact =
          (CommonType.isExact(from) && CommonType.isExact(to))
              || (CommonType.isTemporal(from) && CommonType.isTemporal(to));
      boolean keepsDigits =
          to.precision() == Type.MAX_DECIMAL_PRECISION && to.scale() >= from.scale();
      if (exact && (keepsDigits || CommonType.of(from, to).equals(Optional.of(to)))) {
        return term.operand(0);
      }
    }
    return term;
  }

  private static Term fold(Term term) {
    for (Term operand : term.operands()) {
      if (!(operand instanceof Term.Literal)) {
        return term;
      }
    }
    try {
      return Terms.isDeterministic(term)
          ? new Term.Literal(term.type(), Evaluators.constant(expression(term, List.of())))
          : term;
    } catch (SluiceException e) {
      // It fails the statement only if a row reaches it.
      return term;
    }
  }

  /** Shows, in a plan that is only explained, a value that a run would know. */
  private record Unknown(String name) implements VectorFunction {
    @Override
    public Vector apply(List<Vector> arguments, int rows, Type type) {
      throw SluiceException.userError(
          "The operand of " + name + " has no value. Check the expression that gives it.");
    }
  }
}
