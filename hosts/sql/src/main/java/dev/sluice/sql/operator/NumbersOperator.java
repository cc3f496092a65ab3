package dev.sluice.sql.operator;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.type.Type;
import java.util.List;

/** The integers from 0 up to a count, in one BIGINT column. */
public final class NumbersOperator extends Operator {
  private final long count;

  public NumbersOperator(Execution execution, long count) {
    super(execution, List.of(Type.BIGINT), List.of());
    this.count = count;
  }

  @Override
  protected String name() {
    return "Numbers below " + count;
  }

  @Override
  protected List<String> columnNames() {
    return List.of("number");
  }

  @Override
  protected Pipeline open() {
    return Pipeline.slicing(execution, count, NumbersOperator::slice);
  }

  private static Rows slice(long from, int size) {
    long[] numbers = new long[size];
    for (int i = 0; i < size; i++) {
      numbers[i] = from + i;
    }
    return Rows.of(
        new LoadedBatch(size, List.of(new LongVector(Type.BIGINT, size, numbers, null))));
  }
}
