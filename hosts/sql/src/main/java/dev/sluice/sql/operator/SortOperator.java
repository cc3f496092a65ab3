package dev.sluice.sql.operator;

import dev.sluice.runtime.hash.Orderable;
import dev.sluice.runtime.order.Cutoff;
import dev.sluice.runtime.order.RowBuffer;
import dev.sluice.runtime.order.SortKey;
import dev.sluice.runtime.order.Sorter;
import dev.sluice.runtime.order.TopN;
import dev.sluice.runtime.pipeline.GatheredBatch;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.LoadedBatch;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Gives its input in order. With a limit, each lane keeps only its own first rows. */
public final class SortOperator extends Operator {
  private static final int MAX_TOP_N = 1 << 20;

  private final Operator input;
  private final List<SortKey> keys;
  private final long limit;

  /** {@code limit} is {@link Long#MAX_VALUE} for all rows. */
  public SortOperator(Operator input, List<SortKey> keys, long limit) {
    super(input.execution, input.types(), List.of(input));
    keys.forEach(key -> Orderable.check(input.types().get(key.column())));
    this.input = input;
    this.keys = keys;
    this.limit = limit;
  }

  @Override
  protected String name() {
    List<String> names = columnNames();
    String by = keys.stream().map(key -> key.text(names)).collect(Collectors.joining(", "));
    return (limit == Long.MAX_VALUE ? "Sort" : "Top " + limit) + " by " + by;
  }

  @Override
  protected List<String> columnNames() {
    return input.columnNames();
  }

  @Override
  void restrict(int column, RuntimeFilter filter) {
    if (limit == Long.MAX_VALUE) {
      input.restrict(column, filter);
    }
  }

  @Override
  protected Pipeline open() {
    if (limit == 0) {
      return Pipeline.pulling(execution, Optional::empty);
    }
    Pipeline unsorted = input.start();
    if (limit <= MAX_TOP_N) {
      Cutoff scan = keys.isEmpty() ? null : input.cutoff(keys.get(0).column()).orElse(null);
      unsorted.then(meter().timing(new TopN(types(), keys, (int) limit, scan)));
    }
    LoadedBatch all =
        Collector.collect(unsorted, new RowBuffer(types(), memory("the rows of a sort")), meter())
            .rows();
    input.close();
    MemoryAccount scratch = memory("the rows of a sort");
    scratch.set((long) Sorter.BYTES_PER_ROW * all.rowCount());
    int[] order = meter().time(() -> Sorter.order(Rows.of(all), keys, limit, execution));
    scratch.set((long) Integer.BYTES * order.length);
    return Pipeline.slicing(
        execution,
        Math.min(limit, order.length),
        (from, count) ->
            new GatheredBatch(
                    Rows.of(all), Arrays.copyOfRange(order, (int) from, (int) from + count), count)
                .rows());
  }
}
