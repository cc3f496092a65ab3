package dev.sluice.sql.logical;

import dev.sluice.runtime.aggregate.AggregateFunction;
import dev.sluice.spi.scan.Sample;
import dev.sluice.spi.type.Column;
import dev.sluice.sql.bridge.CalciteProgram;
import dev.sluice.sql.window.Window;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A step of a plan. */
public sealed interface Node {
  long NO_LIMIT = Long.MAX_VALUE;

  /** The columns that later steps may read. */
  List<Ref> outputs();

  /** This step with each input changed. */
  default Node map(UnaryOperator<Node> change) {
    return this;
  }

  /**
   * The rows of a table that pass some conjuncts.
   *
   * @param table the table's place in {@link Plan#tables()}
   * @param columns the column behind each ref of the outputs and conjuncts
   */
  record Scan(
      int table,
      Map<Ref, Column> columns,
      List<Ref> outputs,
      List<Term> conjuncts,
      @Nullable Sampling sampling)
      implements Node {}

  /** A {@code TABLESAMPLE}. Without a seed, each run draws its own. */
  record Sampling(Sample.Unit unit, double amount, OptionalLong seed) {}

  /** The integers from 0, as the only output. */
  record Numbers(List<Ref> outputs, long count) implements Node {}

  /** Rows of terms that read no column. */
  record Constants(List<Ref> outputs, List<List<Term>> rows) implements Node {}

  /** The rows that pass every conjunct. */
  record Filter(Node input, List<Term> conjuncts) implements Node {
    /** A filter, unless there is nothing to check. */
    public static Node of(Node input, List<Term> conjuncts) {
      return conjuncts.isEmpty() ? input : new Filter(input, conjuncts);
    }

    @Override
    public List<Ref> outputs() {
      return input.outputs();
    }

    @Override
    public Node map(UnaryOperator<Node> change) {
      return new Filter(change.apply(input), conjuncts);
    }
  }

  /** The input's columns, and more that are computed from them. */
  record Extend(Node input, Map<Ref, Term> computed) implements Node {
    /** An extension, unless there is nothing to compute. */
    public static Node of(Node input, Map<Ref, Term> computed) {
      return computed.isEmpty() ? input : new Extend(input, computed);
    }

    @Override
    public List<Ref> outputs() {
      return concat(input.outputs(), computed.keySet());
    }

    @Override
    public Node map(UnaryOperator<Node> change) {
      return new Extend(change.apply(input), computed);
    }
  }

  /** Inner joins whose order each run chooses, from the sizes that the tables have then. */
  record InnerJoins(List<Node> inputs, List<Term> conjuncts) implements Node {
    @Override
    public List<Ref> outputs() {
      return inputs.stream().flatMap(input -> input.outputs().stream()).toList();
    }

    @Override
    public Node map(UnaryOperator<Node> change) {
      return new InnerJoins(inputs.stream().map(change).toList(), conjuncts);
    }
  }

  /** The kinds of join. A right join is a left join with its sides swapped. */
  enum JoinKind {
    INNER,
    LEFT,
    FULL,
    SEMI,
    ANTI,
    /** An anti join on one equality, which also drops a row where that is NULL. */
    NOT_IN;

    /** Whether the join only filters its left side. */
    public boolean filters() {
      return this == SEMI || this == ANTI || this == NOT_IN;
    }
  }

  /** A join of two inputs. */
  record Join(JoinKind kind, Node left, Node right, List<Term> conjuncts) implements Node {
    @Override
    public List<Ref> outputs() {
      return kind.filters() ? left.outputs() : concat(left.outputs(), right.outputs());
    }

    @Override
    public Node map(UnaryOperator<Node> change) {
      return new Join(kind, change.apply(left), change.apply(right), conjuncts);
    }
  }

  /** One aggregate of a column, or else of whole rows, where the filter is true if there is one. */
  record Measure(
      Ref output,
      AggregateFunction function,
      @Nullable Ref argument,
      boolean distinct,
      @Nullable Ref filter) {}

  /** A row for each distinct key, or one row if there are no keys. */
  record Aggregate(Node input, List<Ref> keys, List<Measure> measures) implements Node {
    /** The input's columns that the keys and measures read. */
    public Set<Ref> reads() {
      Set<Ref> read = new HashSet<>(keys);
      for (Measure measure : measures) {
        Stream.ofNullable(measure.argument()).forEach(read::add);
        Stream.ofNullable(measure.filter()).forEach(read::add);
      }
      return read;
    }

    @Override
    public List<Ref> outputs() {
      return concat(keys, measures.stream().map(Measure::output).toList());
    }

    @Override
    public Node map(UnaryOperator<Node> change) {
      return new Aggregate(change.apply(input), keys, measures);
    }
  }

  /** One key of an order. */
  record Ordering(Ref column, boolean descending, boolean nullsFirst) {}

  /** Some of the rows, in an order if there are keys. */
  record Sort(Node input, List<Ordering> keys, long offset, long limit) implements Node {
    @Override
    public List<Ref> outputs() {
      return input.outputs();
    }

    @Override
    public Node map(UnaryOperator<Node> change) {
      return new Sort(change.apply(input), keys, offset, limit);
    }
  }

  /** A step with the columns that a later step takes from it, in order. */
  record Relation(Node node, List<Ref> columns) {
    Relation map(UnaryOperator<Node> change) {
      return new Relation(change.apply(node), columns);
    }
  }

  /** All rows of all inputs. */
  record Union(List<Relation> inputs, List<Ref> outputs) implements Node {
    @Override
    public Node map(UnaryOperator<Node> change) {
      return new Union(inputs.stream().map(input -> input.map(change)).toList(), outputs);
    }
  }

  /**
   * Each row once for every element of an array or map.
   *
   * @param parts the element, or its fields, or the key and the value
   */
  record Unnest(Node input, Ref collection, List<Ref> parts, @Nullable Ref ordinal, boolean outer)
      implements Node {
    @Override
    public List<Ref> outputs() {
      return concat(concat(input.outputs(), parts), Stream.ofNullable(ordinal).toList());
    }

    @Override
    public Node map(UnaryOperator<Node> change) {
      return new Unnest(change.apply(input), collection, parts, ordinal, outer);
    }
  }

  /** The input's columns, and window functions of some of them. */
  record Windowed(Relation input, Window window, List<Ref> results) implements Node {
    @Override
    public List<Ref> outputs() {
      return concat(input.node().outputs(), results);
    }

    @Override
    public Node map(UnaryOperator<Node> change) {
      return new Windowed(input.map(change), window, results);
    }
  }

  /**
   * Some columns of an input that could give other rows if it were read again. Of the steps that
   * have one {@code key}, the first to run reads its input, and all give those rows.
   */
  record Shared(Relation input, Object key) implements Node {
    @Override
    public List<Ref> outputs() {
      return input.columns();
    }

    @Override
    public Node map(UnaryOperator<Node> change) {
      return new Shared(input.map(change), key);
    }
  }

  /** A rare operator, left to Calcite's code. */
  record Bridged(List<Relation> inputs, CalciteProgram program, List<Ref> outputs) implements Node {
    @Override
    public Node map(UnaryOperator<Node> change) {
      return new Bridged(
          inputs.stream().map(input -> input.map(change)).toList(), program, outputs);
    }
  }

  private static List<Ref> concat(Collection<Ref> first, Collection<Ref> second) {
    List<Ref> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
