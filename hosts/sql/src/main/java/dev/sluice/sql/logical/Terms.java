package dev.sluice.sql.logical;

import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Makes and takes apart terms. */
public final class Terms {
  public static final Term TRUE = new Term.Literal(Type.BOOLEAN, true);
  public static final Term FALSE = new Term.Literal(Type.BOOLEAN, false);

  private Terms() {}

  /** A call that gives a boolean. */
  public static Term test(Op op, Term... operands) {
    return new Term.Call(op, List.of(operands), Type.BOOLEAN);
  }

  public static Term not(Term operand) {
    return operand.is(Op.NOT) ? operand.operand(0) : test(Op.NOT, operand);
  }

  public static Term and(List<Term> operands) {
    return operands.isEmpty() ? TRUE : connect(Op.AND, operands);
  }

  public static Term or(List<Term> operands) {
    return operands.isEmpty() ? FALSE : connect(Op.OR, operands);
  }

  public static Term text(String value) {
    return new Term.Literal(Type.STRING, value);
  }

  /** A term as another type. Strings are never cut. */
  public static Term convert(Term term, Type type) {
    if (term.type().equals(type) || (term.type().isString() && type.isString())) {
      return term;
    }
    return term instanceof Term.Literal literal && literal.value() == null
        ? new Term.Literal(type, null)
        : new Term.Call(Op.CAST, List.of(term), type.isString() ? Type.STRING : type);
  }

  /** The operands of nested calls of AND or OR, or else the term itself. */
  public static List<Term> split(Op op, Term term) {
    return term.is(op)
        ? term.operands().stream().flatMap(operand -> split(op, operand).stream()).toList()
        : List.of(term);
  }

  public static List<Term> map(List<Term> terms, UnaryOperator<Term> change) {
    List<Term> changed = new ArrayList<>(terms.size());
    for (Term term : terms) {
      changed.add(change.apply(term));
    }
    return changed;
  }

  /** The columns that some terms read, in the order of their first use. */
  public static Set<Ref> refs(Collection<? extends Term> terms) {
    Set<Ref> refs = new LinkedHashSet<>();
    terms.forEach(term -> addRefs(term, refs));
    return refs;
  }

  public static Set<Ref> refs(Term term) {
    return refs(List.of(term));
  }

  /** Some columns, and those that some terms read. */
  public static Set<Ref> plusRefs(Set<Ref> columns, Collection<? extends Term> terms) {
    Set<Ref> all = refs(terms);
    all.addAll(columns);
    return all;
  }

  /** Whether a term reads at least one column, and only these. */
  public static boolean isOver(Term term, Collection<Ref> columns) {
    Set<Ref> refs = refs(term);
    return !refs.isEmpty() && columns.containsAll(refs);
  }

  public static Term substitute(Term term, Map<Ref, ? extends Term> values) {
    Term value = term instanceof Ref ref ? values.get(ref) : null;
    return value != null ? value : term.map(operand -> substitute(operand, values));
  }

  /** Whether a term gives the same value however often it is evaluated on a row. */
  public static boolean isDeterministic(Term term) {
    return !(term instanceof Term.Apply apply && !apply.function().isDeterministic())
        && term.operands().stream().allMatch(Terms::isDeterministic);
  }

  /** Whether a condition cannot be true where all of some columns are NULL. */
  static boolean rejectsNulls(Term condition, Collection<Ref> columns) {
    if (condition.is(Op.AND)) {
      return condition.operands().stream().anyMatch(operand -> rejectsNulls(operand, columns));
    } else if (condition.is(Op.OR)) {
      return condition.operands().stream().allMatch(operand -> rejectsNulls(operand, columns));
    } else if (condition.is(Op.NOT) && condition.operand(0).is(Op.IS_NULL)) {
      return isNull(condition.operand(0).operand(0), columns);
    }
    return isNull(condition, columns);
  }

  private static boolean isNull(Term term, Collection<Ref> nulls) {
    if (term instanceof Term.Call call && call.op().passesNull()) {
      return call.op() == Op.IN_BITMAP
          ? isNull(call.operand(0), nulls)
          : call.operands().stream().anyMatch(operand -> isNull(operand, nulls));
    }
    return term instanceof Ref ref && nulls.contains(ref);
  }

  private static void addRefs(Term term, Set<Ref> refs) {
    if (term instanceof Ref ref) {
      refs.add(ref);
    }
    for (Term operand : term.operands()) {
      addRefs(operand, refs);
    }
  }

  private static Term connect(Op op, List<Term> operands) {
    return operands.size() == 1
        ? operands.get(0)
        : new Term.Call(op, List.copyOf(operands), Type.BOOLEAN);
  }
}
