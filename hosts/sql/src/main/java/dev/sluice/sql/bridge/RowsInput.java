package dev.sluice.sql.bridge;

import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.adapter.enumerable.PhysTypeImpl;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.tree.Blocks;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.BuiltInMethod;

/** Stands for one input of a {@link CalciteProgram} in the tree that it is compiled from. */
public final class RowsInput extends AbstractRelNode implements EnumerableRel {
  private final int index;

  public RowsInput(RelOptCluster cluster, RelDataType rowType, int index) {
    super(cluster, cluster.traitSetOf(EnumerableConvention.INSTANCE));
    this.rowType = rowType;
    this.index = index;
  }

  static String variable(int index) {
    return "input" + index;
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer preference) {
    Expression rows =
        Expressions.call(
            DataContext.ROOT,
            BuiltInMethod.DATA_CONTEXT_GET.method,
            Expressions.constant(variable(index)));
    return implementor.result(
        PhysTypeImpl.of(implementor.getTypeFactory(), getRowType(), JavaRowFormat.ARRAY),
        Blocks.toFunctionBlock(Expressions.convert_(rows, Enumerable.class)));
  }
}
