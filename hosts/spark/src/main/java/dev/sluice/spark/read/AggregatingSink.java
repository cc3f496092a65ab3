package dev.sluice.spark.read;

import dev.sluice.runtime.aggregate.Aggregate;
import dev.sluice.runtime.aggregate.Aggregator;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates one task's rows. Spark merges partial results, so a group may take several rows. That
 * bounds memory, and it keeps decimal sums right: Spark casts a partial sum back to the type of the
 * summed column, so a total that does not fit is handed over in pieces that do.
 */
final class AggregatingSink implements Sink {
  private static final int MOST_GROUPS = 256 * 1024;
  private static final int BATCH_ROWS = 4096;

  private final PartialAggregation plan;
  private final List<Column> output;
  private final MemoryAccount memory;
  private final Consumer<LoadedBatch> downstream;
  private Aggregator aggregator;

  AggregatingSink(PartialAggregation plan, MemoryAccount memory, Consumer<LoadedBatch> downstream) {
    this.plan = plan;
    this.output = plan.output();
    this.memory = memory;
    this.downstream = downstream;
    aggregator = newAggregator(plan, memory);
  }

  @Override
  public void accept(Rows rows) {
    aggregator.add(rows);
    if (aggregator.groupCount() >= MOST_GROUPS) {
      finish();
      aggregator = newAggregator(plan, memory);
    }
  }

  @Override
  public void finish() {
    try (Aggregator groups = aggregator) {
      groups.complete(() -> {});
      for (int from = 0; from < groups.groupCount(); from += BATCH_ROWS) {
        LoadedBatch totals =
            groups.results(from, Math.min(BATCH_ROWS, groups.groupCount() - from)).own();
        List<Vector> columns = new ArrayList<>(totals.columns());
        for (int column = plan.keys().size(); column < columns.size(); column++) {
          if (PartialAggregation.isDecimalSum(aggregate(column))) {
            columns.set(column, remainders(totals, column));
          }
        }
        downstream.accept(new LoadedBatch(totals.rowCount(), columns));
      }
    }
  }

  /**
   * What is left of each total once multiples of its column's greatest value have been sent ahead.
   */
  private Vector remainders(LoadedBatch totals, int column) {
    Type type = output.get(column).type();
    BigDecimal greatest =
        new BigDecimal(BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE), type.scale());
    VectorBuilder remainders = VectorBuilder.of(type, totals.rowCount());
    for (int row = 0; row < totals.rowCount(); row++) {
      BigDecimal total = (BigDecimal) totals.column(column).get(row);
      if (total != null && total.abs().compareTo(greatest) > 0) {
        BigDecimal piece = total.signum() < 0 ? greatest.negate() : greatest;
        for (long pieces = total.divideToIntegralValue(piece).longValueExact();
            pieces > 0;
            pieces -= BATCH_ROWS) {
          downstream.accept(
              pieces(totals.row(row), column, piece, (int) Math.min(pieces, BATCH_ROWS)));
        }
        total = total.remainder(piece);
      }
      remainders.append(total);
    }
    return remainders.build();
  }

  /** Rows of a group that add a piece to one sum, and leave the other aggregates as they are. */
  private LoadedBatch pieces(List<@Nullable Object> group, int sum, BigDecimal piece, int count) {
    List<Vector> columns = new ArrayList<>();
    for (int column = 0; column < output.size(); column++) {
      Object value = column < plan.keys().size() ? group.get(column) : column == sum ? piece : null;
      columns.add(ConstantVector.of(output.get(column).type(), value, count));
    }
    return new LoadedBatch(count, columns);
  }

  private Aggregate aggregate(int column) {
    return plan.aggregates().get(column - plan.keys().size());
  }

  private static Aggregator newAggregator(PartialAggregation plan, MemoryAccount memory) {
    return new Aggregator(
        plan.input().stream().map(Column::type).toList(), plan.keys(), plan.aggregates(), memory);
  }
}
