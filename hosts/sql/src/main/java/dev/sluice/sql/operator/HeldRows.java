package dev.sluice.sql.operator;

import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.LoadedBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Counts what an operator keeps of its inputs against the statement's memory limit. */
final class HeldRows {
  private final MemoryAccount memory;
  private long bytes;

  HeldRows(Operator owner, String purpose) {
    this(owner.memory("the rows for " + purpose));
  }

  HeldRows(MemoryAccount memory) {
    this.memory = memory;
  }

  List<LoadedBatch> drain(Operator input) {
    List<LoadedBatch> batches = new ArrayList<>();
    for (Optional<LoadedBatch> batch = input.next(); batch.isPresent(); batch = input.next()) {
      batches.add(batch.get());
      add(batch.get().retainedBytes());
    }
    return batches;
  }

  void add(long more) {
    bytes += more;
    memory.set(bytes);
  }
}
