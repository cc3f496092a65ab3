package dev.sluice.sql.translate;

import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.calcite.Analyzer;
import dev.sluice.sql.logical.Node;
import dev.sluice.sql.logical.Node.Relation;
import dev.sluice.sql.logical.Plan;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.logical.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Plans the {@code VALUES} of an insert. Each cell goes straight to its column's type, whatever the
 * cells above it are, and only those that are no plain values pass through Calcite.
 */
final class InsertedValues {
  private InsertedValues() {}

  static Plan translate(Analyzer analyzer, List<Column> targets) {
    List<SqlNode> cells = new ArrayList<>();
    for (SqlNode row : ((SqlCall) analyzer.query()).getOperandList()) {
      Translator.checkWidth(((SqlCall) row).operandCount(), targets);
      cells.addAll(((SqlCall) row).getOperandList());
    }
    List<SqlNode> computed =
        cells.stream().filter(cell -> analyzer.plainValue(cell).isEmpty()).toList();
    Plan inner =
        computed.isEmpty() ? null : Translator.translate(analyzer, select(computed), List.of());
    Map<Ref, Term> definitions = inner == null ? Map.of() : definitions(inner.root().node());
    Iterator<Ref> results =
        inner == null ? Collections.emptyIterator() : inner.root().columns().iterator();

    List<List<Term>> rows = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      Column target = targets.get(i % targets.size());
      if (i % targets.size() == 0) {
        rows.add(new ArrayList<>());
      }
      Term value =
          analyzer
              .plainValue(cells.get(i))
              .orElseGet(() -> Terms.substitute(results.next(), definitions));

      rows.get(rows.size() - 1).add(Stored.as(target, value));
    }
    List<Ref> columns =
        targets.stream()
            .map(
                target ->
                    new Ref(target.name(), target.type().isString() ? Type.STRING : target.type()))
            .toList();
    Relation root = new Relation(new Node.Constants(columns, rows), columns);
    List<Relation> subqueries = inner == null ? List.of() : inner.optimized().subqueries();
    return new Plan(
        root, targets.stream().map(Column::name).toList(), subqueries, analyzer.sources());
  }

  private static SqlNode select(List<SqlNode> cells) {
    SqlParserPos none = SqlParserPos.ZERO;
    return new SqlSelect(
        none,
        null,
        SqlNodeList.of(none, new ArrayList<>(cells)),
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  /** The term behind each column of a query that computes one row from nothing. */
  private static Map<Ref, Term> definitions(Node node) {
    Map<Ref, Term> terms = new HashMap<>();
    if (node instanceof Node.Extend extend) {
      Map<Ref, Term> below = definitions(extend.input());
      terms.putAll(below);
      extend.computed().forEach((ref, term) -> terms.put(ref, Terms.substitute(term, below)));
    } else if (node instanceof Node.Constants row) {
      IntStream.range(0, row.outputs().size())
          .forEach(i -> terms.put(row.outputs().get(i), row.rows().get(0).get(i)));
    } else {
      throw Relations.unsupported("An aggregate, window or IN subquery in VALUES");
    }
    return terms;
  }
}
