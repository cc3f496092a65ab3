package dev.sluice.sql.bind;

import dev.sluice.runtime.expression.Expression;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.operator.Operator;
import dev.sluice.sql.operator.ProjectOperator;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** An operator, and the ref behind each of its columns. */
record Step(Operator operator, List<Ref> row) {
  /** Exactly these columns, in this order. */
  Step select(List<Ref> columns) {
    return columns.equals(row) ? this : project(columns, columns);
  }

  /** Without the columns that nothing will read, for an operator that stores rows. */
  Step narrow(Set<Ref> needed) {
    return select(row.stream().filter(needed::contains).toList());
  }

  /** The values of some bound terms, as new columns. */
  Step project(List<? extends Term> terms, List<Ref> columns) {
    return new Step(new ProjectOperator(operator, Binder.expressions(terms, row)), columns);
  }

  /** These columns and more. */
  Step extend(List<Term> terms, Collection<Ref> added) {
    if (terms.isEmpty()) {
      return this;
    }
    List<Term> all = new ArrayList<>(row);
    all.addAll(terms);
    return project(all, plus(added));
  }

  List<Ref> plus(Collection<Ref> added) {
    List<Ref> all = new ArrayList<>(row);
    all.addAll(added);
    return all;
  }

  int index(Ref column) {
    return row.indexOf(column);
  }

  Expression expression(Term bound) {
    return Binder.expression(bound, row);
  }
}
