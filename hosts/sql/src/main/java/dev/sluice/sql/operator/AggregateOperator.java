package dev.sluice.sql.operator;

import dev.sluice.runtime.aggregate.Aggregate;
import dev.sluice.runtime.aggregate.Aggregator;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.pipeline.Sink;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Groups its input in each lane, merges the lanes, and gives the keys and then the aggregates. */
public final class AggregateOperator extends Operator {
  private final Operator input;
  private final List<Integer> keys;
  private final List<Aggregate> aggregates;

  public AggregateOperator(Operator input, List<Integer> keys, List<Aggregate> aggregates) {
    super(
        input.execution,
        Stream.concat(
                keys.stream().map(input.types()::get), aggregates.stream().map(Aggregate::type))
            .toList(),
        List.of(input));
    this.input = input;
    this.keys = keys;
    this.aggregates = aggregates;
  }

  @Override
  protected String name() {
    List<String> names = columnNames();
    String by = keys.isEmpty() ? "" : " by " + String.join(", ", names.subList(0, keys.size()));
    return ("Aggregate " + String.join(", ", names.subList(keys.size(), names.size()))).strip()
        + by;
  }

  @Override
  protected List<String> columnNames() {
    List<String> names = input.columnNames();
    return Stream.concat(
            keys.stream().map(names::get),
            aggregates.stream().map(aggregate -> aggregate.text(names)))
        .toList();
  }

  @Override
  void restrict(int column, RuntimeFilter filter) {
    if (column < keys.size()) {
      input.restrict(keys.get(column), filter);
    }
  }

  @Override
  protected Pipeline open() {
    Aggregator total = aggregateLanes();
    return Pipeline.slicing(
        execution, total.groupCount(), (from, count) -> total.results((int) from, count));
  }

  private Aggregator aggregateLanes() {
    // A lane that ends leaves its state to the next one, as the branches of a union open new lanes.
    Queue<Aggregator> idle = new ConcurrentLinkedQueue<>();
    input.start().then(meter().timing((downstream, unused) -> openLane(idle, downstream))).drain();
    input.close();
    List<Aggregator> partials = idle.isEmpty() ? List.of(newAggregator()) : List.copyOf(idle);
    idle.clear();
    return meter()
        .time(
            () -> {
              Aggregator total = Aggregator.mergeAll(partials, execution);
              total.complete(execution::checkCancelled);
              return total;
            });
  }

  private Sink openLane(Queue<Aggregator> idle, Sink downstream) {
    return new Sink() {
      private @Nullable Aggregator partial;

      @Override
      public void accept(Rows rows) {
        partial =
            partial == null
                ? Objects.requireNonNullElseGet(idle.poll(), () -> newAggregator())
                : partial;
        partial.add(rows);
      }

      @Override
      public void finish() {
        if (partial != null) {
          idle.add(partial);
          partial = null;
        }
        downstream.finish();
      }
    };
  }

  private Aggregator newAggregator() {
    return new Aggregator(input.types(), keys, aggregates, memory("the groups of an aggregation"));
  }
}
