package dev.sluice.sql.operator;

import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.bridge.CalciteProgram;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Appends to each row the window functions that Calcite's code computes from some of its columns.
 */
public final class WindowOperator extends Operator {

  private final Operator source;
  private final List<Integer> read;
  private final CalciteProgram program;

  public WindowOperator(
      Execution execution, Operator input, List<Integer> read, CalciteProgram program) {
    super(
        execution,
        Stream.concat(input.types().stream(), program.types().stream().skip(1)).toList(),
        List.of(input));

    this.source = input;
    this.read = read;
    this.program = program;
  }

  @Override
  protected String name() {
    return "Window " + program.name();
  }

  @Override
  protected Pipeline open() {
    Deque<LoadedBatch> output = compute(new HeldRows(this, program));
    return Pipeline.pulling(execution, () -> Optional.ofNullable(output.poll()));
  }

  private Deque<LoadedBatch> compute(HeldRows held) {
    List<LoadedBatch> batches = held.drain(source);
    LoadedBatch results = held.run(List.of(numbered(batches)));
    long[] numbers = ((LongVector) results.column(0)).values();
    int[] places = new int[results.rowCount()];
    for (int i = 0; i < places.length; i++) {
      places[(int) numbers[i]] = i;
    }
    Deque<LoadedBatch> output = new ArrayDeque<>();
    int first = 0;
    for (LoadedBatch batch : batches) {
      int[] rows = Arrays.copyOfRange(places, first, first + batch.rowCount());
      List<Vector> columns = new ArrayList<>(batch.columns());
      results.columns().stream()
          .skip(1)
          .forEach(result -> columns.add(result.gather(rows, rows.length)));
      output.add(new LoadedBatch(rows.length, columns));
      first += rows.length;
    }
    return output;
  }

  private List<LoadedBatch> numbered(List<LoadedBatch> batches) {
    List<LoadedBatch> numbered = new ArrayList<>();
    long first = 0;
    for (LoadedBatch batch : batches) {
      int count = batch.rowCount();
      List<Vector> columns = new ArrayList<>();
      columns.add(
          new LongVector(Type.INT, count, LongStream.range(first, first + count).toArray(), null));
      read.forEach(index -> columns.add(batch.column(index)));
      numbered.add(new LoadedBatch(count, columns));
      first += count;
    }
    return numbered;
  }
}
