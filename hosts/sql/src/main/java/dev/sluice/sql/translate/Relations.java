package dev.sluice.sql.translate;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.sql.bridge.RowsInput;
import dev.sluice.sql.calcite.SourceTable;
import dev.sluice.sql.calcite.Types;
import dev.sluice.sql.logical.Node;
import dev.sluice.sql.logical.Node.JoinKind;
import dev.sluice.sql.logical.Node.Relation;
import dev.sluice.sql.logical.Op;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.logical.Terms;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.adapter.enumerable.EnumerableCalc;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgramBuilder;
import org.jspecify.annotations.Nullable;

/** Translates Calcite's relational operators. Each call makes new refs, even for the same input. */
final class Relations {
  private final Map<Ref, Tokenizer> tokenizers = new HashMap<>();

  static SluiceException unsupported(String what) {
    return new SluiceException(
        SluiceException.Kind.UNSUPPORTED, what + " is not supported. Write the query another way.");
  }

  /** A new ref for each field of a row. */
  static List<Ref> refs(RelDataType row) {
    return row.getFieldList().stream()
        .map(field -> new Ref(field.getName(), Types.toSluice(field.getType())))
        .toList();
  }

  /** Stands for some columns in a tree for Calcite's code. */
  static RelNode input(RelOptCluster cluster, List<Ref> columns, int index) {
    List<Column> fields =
        IntStream.range(0, columns.size())
            .mapToObj(i -> new Column("c" + i, columns.get(i).type()))
            .toList();
    return new RowsInput(cluster, ((Types) cluster.getTypeFactory()).rowOf(fields), index);
  }

  /** A projection for Calcite's code. */
  static EnumerableRel project(RelNode input, List<? extends RexNode> expressions) {
    RexBuilder builder = input.getCluster().getRexBuilder();
    RexProgramBuilder program = new RexProgramBuilder(input.getRowType(), builder);
    expressions.forEach(expression -> program.addProject(expression, null));
    return new EnumerableCalc(
        input.getCluster(), input.getTraitSet(), input, program.getProgram(false));
  }

  Relation translate(RelNode rel) {
    if (!rel.getVariablesSet().isEmpty() && rel instanceof Correlate correlate) {
      return correlatedUnnest(correlate);
    } else if (rel instanceof TableScan scan) {
      SourceTable table = scan.getTable().unwrapOrThrow(SourceTable.class);
      Node node = table.read();
      node.outputs().forEach(column -> tokenizers.put(column, table.tokenizer(column.name())));
      return new Relation(node, node.outputs());
    } else if (rel instanceof LogicalValues values) {
      List<Ref> columns = refs(values.getRowType());
      List<List<Term>> rows =
          values.getTuples().stream()
              .map(row -> convert(row.stream().map(Literals::translate).toList(), columns))
              .toList();
      return new Relation(new Node.Constants(columns, rows), columns);
    } else if (rel instanceof Filter filter) {
      Relation input = translate(filter.getInput());
      Term condition = over(rel, input.columns()).condition(filter.getCondition());
      return new Relation(new Node.Filter(input.node(), List.of(condition)), input.columns());
    } else if (rel instanceof Project project) {
      return extend(project, translate(project.getInput()));
    } else if (rel instanceof Join join) {
      return join(join);
    } else if (rel instanceof Aggregate aggregate) {
      return new Aggregations(aggregate, () -> translate(aggregate.getInput())).translate();
    } else if (rel instanceof Sort sort) {
      return sort(sort);
    } else if (rel instanceof SetOp operation) {
      Relation result =
          SetOperations.translate(
              operation, operation.getInputs().stream().map(this::translate).toList());
      inheritTokenizers(result.node());
      return result;
    } else if (rel instanceof Uncollect uncollect) {
      return unnest(uncollect, translate(uncollect.getInput()), false);
    }
    throw unsupported(rel.getRelTypeName().replace("Logical", ""));
  }

  private Expressions over(RelNode rel, List<Ref> row) {
    return new Expressions(rel.getCluster(), row, tokenizers);
  }

  private Relation extend(Project project, Relation input) {
    Expressions expressions = over(project, input.columns());
    Projection projection =
        new Projection(Windows.compute(project.getProjects(), input.node(), expressions));
    List<Ref> columns = new ArrayList<>();
    project
        .getNamedProjects()
        .forEach(
            named ->
                columns.add(
                    projection.column(named.getValue(), expressions.translate(named.getKey()))));
    return new Relation(projection.node(), columns);
  }

  private Relation join(Join join) {
    Relation left = translate(join.getLeft());
    Relation right = translate(join.getRight());
    List<Ref> row = new ArrayList<>(left.columns());
    row.addAll(right.columns());
    Term condition = over(join, row).condition(join.getCondition());
    List<Term> on = List.of(condition);
    Node node =
        switch (join.getJoinType()) {
          case INNER -> new Node.InnerJoins(List.of(left.node(), right.node()), on);
          case LEFT -> new Node.Join(JoinKind.LEFT, left.node(), right.node(), on);
          case RIGHT -> new Node.Join(JoinKind.LEFT, right.node(), left.node(), on);
          case FULL -> new Node.Join(JoinKind.FULL, left.node(), right.node(), on);
          case SEMI -> new Node.Join(JoinKind.SEMI, left.node(), right.node(), on);
          case ANTI ->
              isEqualOrNull(condition, left, right)
                  ? new Node.Join(
                      JoinKind.NOT_IN, left.node(), right.node(), List.of(condition.operand(0)))
                  : new Node.Join(JoinKind.ANTI, left.node(), right.node(), on);
          default -> throw unsupported("An " + join.getJoinType() + " join");
        };
    return new Relation(node, join.getJoinType().projectsRight() ? row : left.columns());
  }

  private static boolean isEqualOrNull(Term condition, Relation left, Relation right) {
    return condition.is(Op.COALESCE)
        && condition.operand(1).equals(Terms.TRUE)
        && condition.operand(0).is(Op.EQUAL)
        && left.columns().containsAll(Terms.refs(condition.operand(0).operand(0)))
        && Terms.isOver(condition.operand(0).operand(1), right.columns());
  }

  private Relation sort(Sort sort) {
    Relation input = translate(sort.getInput());
    List<Node.Ordering> keys =
        sort.getCollation().getFieldCollations().stream()
            .map(
                key ->
                    new Node.Ordering(
                        input.columns().get(key.getFieldIndex()),
                        key.getDirection().isDescending(),
                        key.nullDirection == RelFieldCollation.NullDirection.FIRST))
            .toList();
    return new Relation(
        new Node.Sort(input.node(), keys, count(sort.offset, 0), count(sort.fetch, Node.NO_LIMIT)),
        input.columns());
  }

  private static long count(@Nullable RexNode rows, long otherwise) {
    if (rows == null) {
      return otherwise;
    }
    if (!(rows instanceof RexLiteral literal)) {
      throw unsupported("A computed LIMIT or OFFSET");
    }
    return requireNonNull(literal.getValueAs(BigDecimal.class))
        .min(BigDecimal.valueOf(Node.NO_LIMIT))
        .longValue();
  }

  private Relation correlatedUnnest(Correlate correlate) {
    Relation left = translate(correlate.getLeft());
    Relation right =
        lateral(correlate.getRight(), left, correlate.getJoinType() == JoinRelType.LEFT);
    List<Ref> row = new ArrayList<>(left.columns());
    row.addAll(right.columns());
    return new Relation(right.node(), row);
  }

  /** Unnests an expression of the left row, which Calcite computes over one constant row. */
  private Relation lateral(RelNode rel, Relation left, boolean outer) {
    if (rel instanceof Project renaming
        && renaming.getProjects().stream().allMatch(RexInputRef.class::isInstance)) {
      return extend(renaming, lateral(renaming.getInput(), left, outer));
    } else if (rel instanceof Uncollect uncollect
        && uncollect.getInput() instanceof Project collection
        && collection.getInput() instanceof LogicalValues) {
      return unnest(uncollect, extend(collection, left), outer);
    }
    throw unsupported("This kind of correlated subquery");
  }

  private static Relation unnest(Uncollect uncollect, Relation input, boolean outer) {
    if (input.columns().size() != 1) {
      throw unsupported("UNNEST of several arrays at once");
    }
    List<Ref> columns = refs(uncollect.getRowType());
    int parts = columns.size() - (uncollect.withOrdinality ? 1 : 0);
    Ref ordinal = uncollect.withOrdinality ? columns.get(parts) : null;
    return new Relation(
        new Node.Unnest(
            input.node(), input.columns().get(0), columns.subList(0, parts), ordinal, outer),
        columns);
  }

  /** A column of a union has the tokenizer that all of its inputs have. */
  private void inheritTokenizers(Node node) {
    if (node instanceof Node.Aggregate distinct) {
      inheritTokenizers(distinct.input());
    } else if (node instanceof Node.Union union) {
      for (int i = 0; i < union.outputs().size(); i++) {
        Set<Tokenizer> used = EnumSet.noneOf(Tokenizer.class);
        for (Relation input : union.inputs()) {
          used.add(tokenizers.getOrDefault(input.columns().get(i), Tokenizer.UNICODE));
        }
        tokenizers.put(
            union.outputs().get(i), used.size() == 1 ? used.iterator().next() : Tokenizer.UNICODE);
      }
    }
  }

  static List<Term> convert(List<? extends Term> row, List<Ref> columns) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> Terms.convert(row.get(i), columns.get(i).type()))
        .toList();
  }
}
