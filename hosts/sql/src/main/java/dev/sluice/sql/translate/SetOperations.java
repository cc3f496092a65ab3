package dev.sluice.sql.translate;

import dev.sluice.spi.type.Type;
import dev.sluice.sql.bridge.CalciteProgram;
import dev.sluice.sql.bridge.CalciteValues;
import dev.sluice.sql.logical.Node;
import dev.sluice.sql.logical.Node.Relation;
import dev.sluice.sql.logical.Op;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.logical.Terms;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.adapter.enumerable.EnumerableIntersect;
import org.apache.calcite.adapter.enumerable.EnumerableMinus;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.sql.SqlKind;

/** Translates UNION, INTERSECT and EXCEPT. */
final class SetOperations {
  private SetOperations() {}

  static Relation translate(SetOp operation, List<Relation> given) {
    List<Ref> columns = Relations.refs(operation.getRowType());
    List<Type> types = columns.stream().map(Ref::type).toList();
    List<Relation> inputs =
        given.stream()
            .map(
                input ->
                    Projection.convert(
                        input, (index, column) -> Terms.convert(column, types.get(index))))
            .toList();
    if (operation.kind == SqlKind.UNION) {
      Relation union = new Relation(new Node.Union(inputs, columns), columns);
      return operation.all ? union : distinct(union);
    } else if (operation.all) {
      return new Relation(
          new Node.Bridged(inputs, program(operation, inputs, types), columns), columns);
    }
    Relation first = inputs.get(0);
    Node node = first.node();
    for (Relation other : inputs.subList(1, inputs.size())) {
      Node.JoinKind kind =
          operation.kind == SqlKind.INTERSECT ? Node.JoinKind.SEMI : Node.JoinKind.ANTI;
      node = new Node.Join(kind, node, other.node(), sameValues(first.columns(), other.columns()));
    }
    return distinct(new Relation(node, first.columns()));
  }

  /** The conjuncts under which two rows are the same, NULLs included. */
  static List<Term> sameValues(List<Ref> left, List<Ref> right) {
    return IntStream.range(0, left.size())
        .mapToObj(i -> Terms.test(Op.NOT_DISTINCT, left.get(i), right.get(i)))
        .toList();
  }

  static Relation distinct(Relation input) {
    List<Ref> keys = input.columns().stream().distinct().toList();
    return new Relation(new Node.Aggregate(input.node(), keys, List.of()), input.columns());
  }

  private static CalciteProgram program(SetOp operation, List<Relation> inputs, List<Type> types) {
    RelOptCluster cluster = operation.getCluster();
    List<RelNode> rows =
        IntStream.range(0, inputs.size())
            .mapToObj(i -> Relations.input(cluster, inputs.get(i).columns(), i))
            .toList();
    RelTraitSet traits = rows.get(0).getTraitSet();
    EnumerableRel code =
        operation.kind == SqlKind.INTERSECT
            ? new EnumerableIntersect(cluster, traits, rows, true)
            : new EnumerableMinus(cluster, traits, rows, true);
    return new CalciteProgram(operation.kind + " ALL", code, types, CalciteValues.OPAQUE);
  }
}
