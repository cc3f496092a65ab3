package dev.sluice.sql.operator;

import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.sql.bridge.CalciteProgram;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Counts the rows that wait for Calcite's code, and its objects for them, against the memory limit.
 */
final class HeldRows {
  /** A boxed value with its reference, and its share of the row's array. */
  private static final long BYTES_PER_VALUE = 40;

  private final Execution execution;
  private final CalciteProgram program;
  private final MemoryAccount memory;
  private long bytes;

  HeldRows(Operator owner, CalciteProgram program) {
    this.execution = owner.execution;
    this.program = program;
    memory = owner.memory("the rows for " + program.name());
  }

  List<LoadedBatch> drain(Operator input) {
    List<LoadedBatch> batches = new ArrayList<>();
    for (Optional<LoadedBatch> batch = input.next(); batch.isPresent(); batch = input.next()) {
      batches.add(batch.get());
      add(batch.get().retainedBytes());
    }
    return batches;
  }

  LoadedBatch run(List<List<LoadedBatch>> inputs) {
    for (List<LoadedBatch> input : inputs) {
      for (LoadedBatch batch : input) {
        add(
            batch.retainedBytes()
                + BYTES_PER_VALUE * batch.rowCount() * (batch.columns().size() + 1L));
      }
    }
    return program.run(inputs, execution::checkCancelled);
  }

  private void add(long more) {
    bytes += more;
    memory.set(bytes);
  }
}
