package dev.sluice.sql.bind;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.function.Functions;
import dev.sluice.sql.logical.Op;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.logical.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns bound conditions on a table's columns into the predicates that a connector sees. */
final class Predicates {
  private final Map<Ref, Column> columns;

  Predicates(Map<Ref, Column> columns) {
    this.columns = columns;
  }

  /** The predicate that is true, false and NULL wherever a condition is, if there is one. */
  @Nullable Predicate of(Term term) {
    if (term instanceof Ref flag) {
      return new Comparison(column(flag), Comparison.Operator.EQUAL, true);
    } else if (term instanceof Term.Literal literal && literal.value() instanceof Boolean truth) {
      return truth ? new And(List.of()) : new Or(List.of());
    }
    if (!(term instanceof Term.Call call)) {
      return null;
    } else if (call.op().isComparison()) {
      Comparison.Operator operator = Comparison.Operator.valueOf(call.op().name());
      return call.operand(0) instanceof Term.Literal
          ? comparison(call.operand(1), operator.flip(), call.operand(0))
          : comparison(call.operand(0), operator, call.operand(1));
    } else if (call.op() == Op.AND || call.op() == Op.OR || call.op() == Op.NOT) {
      return connective(call);
    } else if (!(call.operand(0) instanceof Ref ref)) {
      return null;
    } else if (call.op() == Op.IS_NULL) {
      return new IsNull(column(ref));
    } else if (call.operands().size() < 2
        || !(call.operand(1) instanceof Term.Literal literal)
        || literal.value() == null) {
      return null;
    } else {
      return switch (call.op()) {
        case IN -> ((List<?>) literal.value()).contains(null) ? null : in(column(ref), literal);
        case MATCH -> match(column(ref), call);
        default -> null;
      };
    }
  }

  /** Like {@link #of}, where only the rows for which the condition is true matter. */
  @Nullable Predicate ofConjunct(Term term) {
    if (term.is(Op.IN)
        && term.operand(0) instanceof Ref ref
        && term.operand(1) instanceof Term.Literal list) {
      return in(column(ref), list);
    } else if (term.is(Op.NOT_DISTINCT) && term.operand(1) instanceof Term.Literal literal) {
      return of(
          literal.value() == null
              ? Terms.test(Op.IS_NULL, term.operand(0))
              : new Term.Call(Op.EQUAL, term.operands(), Type.BOOLEAN));
    }
    return of(term);
  }

  /** The range that a LIKE with a fixed beginning implies, which lets a connector skip rows. */
  List<Predicate> implied(Term term) {
    if (!(term.is(Op.LIKE)
        && term.operands().size() == 2
        && term.operand(0) instanceof Ref ref
        && term.operand(1) instanceof Term.Literal literal
        && literal.value() instanceof String pattern)) {
      return List.of();
    }
    int length = 0;
    while (length < pattern.length() && Character.isLetterOrDigit(pattern.charAt(length))) {
      length++;
    }
    if (length == 0) {
      return List.of();
    }
    String past = pattern.substring(0, length - 1) + (char) (pattern.charAt(length - 1) + 1);
    return List.of(
        new Comparison(
            column(ref), Comparison.Operator.GREATER_OR_EQUAL, pattern.substring(0, length)),
        new Comparison(column(ref), Comparison.Operator.LESS, past));
  }

  static Match match(Column column, Term match) {
    return new Match(
        column,
        Match.Mode.valueOf(text(match.operand(2))),
        Tokenizer.valueOf(text(match.operand(3))),
        text(match.operand(1)));
  }

  /** The test against the values of a list that a column can hold. */
  static In in(Column column, Term.Literal list) {
    List<?> given = (List<?>) requireNonNull(list.value());
    List<Object> values = new ArrayList<>(given.size());
    for (Object value : given) {
      Object exact = value == null ? null : Bounds.exactly(column.type(), value);
      if (exact != null) {
        values.add(exact);
      }
    }
    if (column.type().isInteger()) {
      // The predicate sorts boxed values, which is slow unless they are in order.
      return new In(
          column,
          values.stream()
              .mapToLong(Long.class::cast)
              .sorted()
              .<Object>mapToObj(Long::valueOf)
              .toList());
    }
    return new In(column, values);
  }

  /** Membership in a bitmap that differs from row to row. */
  static Term containment(Term inBitmap) {
    Term key = inBitmap.operand(0);
    Term contains =
        new Term.Apply(
            Functions.forms("bitmap_contains").get(0).function(),
            List.of(inBitmap.operand(1), key),
            Type.BOOLEAN);
    return Terms.test(Op.COALESCE, contains, Terms.test(Op.NOT_EQUAL, key, key));
  }

  private @Nullable Predicate connective(Term.Call call) {
    List<Predicate> operands = new ArrayList<>();
    for (Term operand : call.op() == Op.NOT ? call.operands() : Terms.split(call.op(), call)) {
      Predicate predicate = of(operand);
      if (predicate == null) {
        return null;
      }
      operands.add(predicate);
    }
    return call.op() == Op.NOT
        ? new Not(operands.get(0))
        : call.op() == Op.AND ? new And(operands) : anyOf(operands);
  }

  /** Equalities on one column are a list, which a connector can look up key by key. */
  private static Predicate anyOf(List<Predicate> operands) {
    List<Object> values = new ArrayList<>();
    for (Predicate operand : operands) {
      if (!operand.columns().equals(operands.get(0).columns())) {
        return new Or(operands);
      } else if (operand instanceof Comparison equal
          && equal.operator() == Comparison.Operator.EQUAL) {
        values.add(equal.value());
      } else if (operand instanceof In in) {
        values.addAll(in.values());
      } else {
        return new Or(operands);
      }
    }
    return new In(operands.get(0).columns().get(0), values);
  }

  private @Nullable Predicate comparison(Term left, Comparison.Operator operator, Term right) {
    return left instanceof Ref ref
            && !ref.type().isNested()
            && right instanceof Term.Literal literal
            && literal.value() != null
        ? Bounds.compare(column(ref), operator, literal.value())
        : null;
  }

  private Column column(Ref ref) {
    return requireNonNull(columns.get(ref));
  }

  private static String text(Term literal) {
    return (String) requireNonNull(((Term.Literal) literal).value());
  }
}
