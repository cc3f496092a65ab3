package dev.sluice.sql.operator;

import dev.sluice.runtime.pipeline.Relay;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.Selection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Skips some rows and gives some of those that follow, then stops its input. */
public final class LimitOperator extends Operator {
  private final Operator input;
  private final long offset;
  private final long fetch;

  /** {@code fetch} is {@link Long#MAX_VALUE} for all the rest. */
  public LimitOperator(Operator input, long offset, long fetch) {
    super(input.execution, input.types(), List.of(input));
    this.input = input;
    this.offset = offset;
    this.fetch = fetch;
  }

  @Override
  protected String name() {
    return "Limit "
        + (fetch == Long.MAX_VALUE ? "all" : fetch)
        + (offset == 0 ? "" : " after " + offset);
  }

  @Override
  protected List<String> columnNames() {
    return input.columnNames();
  }

  @Override
  protected Pipeline open() {
    if (fetch == 0) {
      return Pipeline.pulling(execution, Optional::empty);
    }
    long end = offset + Math.min(fetch, Long.MAX_VALUE - offset);
    Pipeline pipeline = input.start();
    pipeline.expectOnly(end);
    AtomicLong seen = new AtomicLong();
    return pipeline.then(
        (downstream, memory) ->
            new Relay(downstream) {
              @Override
              public void accept(Rows rows) {
                long first = seen.getAndAdd(rows.count());
                int from = (int) Math.max(0, Math.min(rows.count(), offset - first));
                int to = (int) Math.max(0, Math.min(rows.count(), end - first));
                pass(
                    rows.narrow(
                        from == 0
                            ? Selection.prefix(to)
                            : Selection.of(IntStream.range(from, to).toArray(), to - from)));
              }

              @Override
              public boolean isSatisfied() {
                return seen.get() >= end || super.isSatisfied();
              }
            });
  }
}
