package dev.sluice.sql.translate;

import dev.sluice.sql.logical.Node;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** The columns that are being computed on top of a step. */
final class Projection {
  private final Node input;
  private final Map<Ref, Term> computed = new LinkedHashMap<>();

  Projection(Node input) {
    this.input = input;
  }

  /** The column that holds a term: the term itself if it is one, and else a new one. */
  Ref column(String name, Term term) {
    if (term instanceof Ref ref) {
      return ref;
    }
    Ref ref = new Ref(name, term.type());
    computed.put(ref, term);
    return ref;
  }

  /** A column as a term over the input. */
  Term definition(Ref column) {
    return computed.getOrDefault(column, column);
  }

  Node node() {
    return Node.Extend.of(input, computed);
  }

  /** The columns of a relation each changed by a function of its place and itself. */
  static Node.Relation convert(Node.Relation relation, BiFunction<Integer, Ref, Term> change) {
    Projection projection = new Projection(relation.node());
    List<Ref> columns = new ArrayList<>();
    for (Ref column : relation.columns()) {
      columns.add(projection.column(column.name(), change.apply(columns.size(), column)));
    }
    return new Node.Relation(projection.node(), columns);
  }
}
