package dev.sluice.sql.operator;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.sql.window.Window;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Appends window functions to rows that come sorted by the window's partition and order. */
public final class WindowOperator extends Operator {
  /** What a function needs for each row as it works, besides its result. */
  private static final long WORK_BYTES = 48;

  private final Operator input;
  private final List<Integer> read;
  private final Window window;

  /** {@code read} gives the input's column for each that the window names. */
  public WindowOperator(Operator input, List<Integer> read, Window window) {
    super(
        input.execution,
        Stream.concat(input.types().stream(), window.calls().stream().map(Window.Call::type))
            .toList(),
        List.of(input));
    this.input = input;
    this.read = read;
    this.window = window;
  }

  @Override
  protected String name() {
    return "Window " + String.join(", ", functionNames());
  }

  @Override
  protected List<String> columnNames() {
    return Stream.concat(input.columnNames().stream(), functionNames().stream()).toList();
  }

  @Override
  protected Pipeline open() {
    HeldRows held = new HeldRows(this, "a window");
    List<LoadedBatch> batches = held.drain(input);
    int rows = Math.toIntExact(batches.stream().mapToLong(LoadedBatch::rowCount).sum());
    Map<Integer, Vector> whole = new HashMap<>();
    for (int column : Set.copyOf(read)) {
      VectorBuilder values = VectorBuilder.of(input.types().get(column), rows);
      batches.forEach(batch -> values.appendAll(batch.column(column)));
      held.add(values.retainedBytes());
      whole.put(column, values.build());
    }
    held.add(rows * (WORK_BYTES + (long) Long.BYTES * window.calls().size()));
    List<Vector> results =
        window.compute(
            read.stream().map(column -> requireNonNull(whole.get(column))).toList(),
            rows,
            execution::checkCancelled);

    Deque<LoadedBatch> output = new ArrayDeque<>();
    int first = 0;
    for (LoadedBatch batch : batches) {
      int[] places = IntStream.range(first, first + batch.rowCount()).toArray();
      List<Vector> columns = new ArrayList<>(batch.columns());
      results.forEach(result -> columns.add(result.gather(places, places.length)));
      output.add(new LoadedBatch(places.length, columns));
      first += places.length;
    }
    return Pipeline.pulling(execution, () -> Optional.ofNullable(output.poll()));
  }

  private List<String> functionNames() {
    return window.calls().stream()
        .map(call -> call.kind().name().toLowerCase(Locale.ROOT))
        .toList();
  }
}
