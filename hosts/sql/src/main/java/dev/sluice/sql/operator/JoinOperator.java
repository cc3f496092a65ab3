package dev.sluice.sql.operator;

import dev.sluice.runtime.expression.Expression;
import dev.sluice.runtime.expression.Operation;
import dev.sluice.runtime.filter.RuntimeFilters;
import dev.sluice.runtime.memory.Allocator;
import dev.sluice.runtime.order.RowBuffer;
import dev.sluice.runtime.pipeline.Relay;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.pipeline.Stage;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A hash join. It reads its build side whole, sends what it learns of the keys to the scans of the
 * other side, and probes in their lanes. The output is the left columns and then the right ones.
 */
public final class JoinOperator extends Operator {
  /**
   * A lane cannot pause in the middle of a batch. So if a join's rows would be queued, and it may
   * multiply them by more than this, it runs on the consumer's thread, which makes them no faster
   * than they are taken.
   */
  private static final int WIDEST_IN_LANES = 64;

  private static final String HOLDER = "the build side of a join";

  private final Operator left;
  private final Operator right;
  private final Join join;

  public JoinOperator(Operator left, Operator right, Join join) {
    super(
        left.execution,
        join.givesPairs() ? concat(left.types(), right.types()) : left.types(),
        List.of(left, right));
    this.left = left;
    this.right = right;
    this.join = join;
  }

  @Override
  protected String name() {
    String kind = join.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    if (join.keys().isEmpty()) {
      return "Nested loop " + kind + " join";
    }
    List<String> leftNames = left.columnNames();
    List<String> rightNames = right.columnNames();
    return join.keys().stream()
        .map(
            key ->
                leftNames.get(key.left())
                    + (key.nullSafe() ? " IS NOT DISTINCT FROM " : " = ")
                    + rightNames.get(key.right()))
        .collect(Collectors.joining(" AND ", "Hash " + kind + " join on ", ""));
  }

  @Override
  protected List<String> details() {
    String build = "Build side: " + (join.held() == Join.Side.LEFT ? "first" : "second") + " input";
    Expression residual = join.residual();
    return residual == null
        ? List.of(build)
        : List.of(
            build, "Condition: " + residual.text(concat(left.columnNames(), right.columnNames())));
  }

  @Override
  protected List<String> columnNames() {
    return join.givesPairs() ? concat(left.columnNames(), right.columnNames()) : left.columnNames();
  }

  /**
   * Even under an outer join a filter may go to its column's own side: a row that loses its partner
   * gets NULL in that column, which the filter's owner drops as it would have dropped the pair.
   */
  @Override
  void restrict(int column, RuntimeFilter filter) {
    Join.Side side = column < left.types().size() ? Join.Side.LEFT : Join.Side.RIGHT;
    int own = side == Join.Side.LEFT ? column : column - left.types().size();
    input(side).restrict(own, filter);
    for (Join.Key key : join.keys()) {
      if (key.on(side) == own && join.kind() != Join.Kind.NULL_AWARE_ANTI) {
        input(side.other()).restrict(key.on(side.other()), filter);
      }
    }
  }

  @Override
  protected Pipeline open() {
    Operator build = input(join.held());
    RowBuffer rows =
        Collector.collect(build.start(), new RowBuffer(build.types(), memory(HOLDER)), meter());
    build.close();
    Allocator allocator = new Allocator(memory(HOLDER));
    JoinTable table =
        meter().time(() -> new JoinTable(rows, join, allocator, execution::checkCancelled));
    if (!join.tracks(join.held())) {
      return new ChainedPipeline(List.of(drained -> probe(table, new boolean[0], drained)));
    }
    allocator.charge(table.rowCount);
    boolean[] matched = new boolean[table.rowCount + 1];
    return new ChainedPipeline(
        List.of(
            drained -> probe(table, matched, drained),
            drained ->
                Pipeline.slicing(
                    execution,
                    table.rowCount,
                    (from, count) -> leftOver(table, matched, (int) from, count))));
  }

  private Pipeline probe(JoinTable table, boolean[] buildMatched, boolean drained) {
    Join.Side side = join.held().other();
    Operator input = input(side);
    if (!join.keepsUnmatched(side)) {
      if (table.keys.size() == 0) {
        return Pipeline.pulling(execution, Optional::empty);
      }
      publishFilters(table, input, side);
    }
    Expression residual = residual();
    if (!drained && join.givesPairs() && table.widest > WIDEST_IN_LANES) {
      JoinProbe probe = new JoinProbe(join, table, residual, buildMatched);
      return new LocalPipeline(execution, () -> pull(probe, input), false);
    }
    Stage stage =
        (downstream, memory) ->
            new Relay(downstream) {
              private final JoinProbe probe = new JoinProbe(join, table, residual, buildMatched);

              @Override
              public void accept(Rows rows) {
                probe.take(rows);
                for (Rows piece; !isSatisfied() && (piece = probe.next()) != null; ) {
                  execution.checkCancelled();
                  pass(piece);
                }
              }
            };
    return input.start().then(meter().timing(stage));
  }

  private Optional<Rows> pull(JoinProbe probe, Operator input) {
    Optional<Rows> piece = meter().time(() -> Optional.ofNullable(probe.next()));
    while (piece.isEmpty()) {
      Optional<LoadedBatch> batch = input.next();
      if (batch.isEmpty()) {
        break;
      }
      probe.take(Rows.of(batch.get()));
      piece = Optional.ofNullable(probe.next());
    }
    return piece;
  }

  private void publishFilters(JoinTable table, Operator input, Join.Side side) {
    for (int i = 0; i < join.keys().size(); i++) {
      int key = i;
      if (!join.keys().get(key).nullSafe()) {
        input.restrict(
            join.keys().get(key).on(side),
            column ->
                CompletableFuture.completedFuture(
                    meter()
                        .time(
                            () ->
                                RuntimeFilters.forKeys(column, table.keys, key, memory(HOLDER)))));
      }
    }
  }

  /** With several keys, a pair that is a candidate through one NULL must agree on the others. */
  private @Nullable Expression residual() {
    if (join.kind() != Join.Kind.NULL_AWARE_ANTI || join.keys().size() < 2) {
      return join.residual();
    }
    List<Expression> conjuncts = new ArrayList<>();
    for (Join.Key key : join.keys()) {
      Expression equal =
          new Expression.Compare(
              Comparison.Operator.EQUAL,
              new Expression.Input(key.left(), left.types().get(key.left())),
              new Expression.Input(
                  left.types().size() + key.right(), right.types().get(key.right())));
      conjuncts.add(
          new Expression.Call(
              Operation.COALESCE,
              Type.BOOLEAN,
              List.of(equal, new Expression.Literal(Type.BOOLEAN, true))));
    }
    if (join.residual() != null) {
      conjuncts.add(join.residual());
    }
    return new Expression.Call(Operation.AND, Type.BOOLEAN, conjuncts);
  }

  /** The build rows that come out for having had a match, or for having had none. */
  private Rows leftOver(JoinTable table, boolean[] matched, int from, int count) {
    int[] places =
        IntStream.range(from, from + count)
            .filter(row -> matched[row] == (join.kind() == Join.Kind.SEMI))
            .toArray();
    if (!join.givesPairs()) {
      return table.rows(places, places.length);
    }
    List<Vector> nulls =
        input(join.held().other()).types().stream()
            .<Vector>map(type -> ConstantVector.of(type, null, places.length))
            .toList();
    return new JoinedRows(
        Rows.of(new LoadedBatch(places.length, nulls)), table, places, join.held());
  }

  private Operator input(Join.Side side) {
    return side == Join.Side.LEFT ? left : right;
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
