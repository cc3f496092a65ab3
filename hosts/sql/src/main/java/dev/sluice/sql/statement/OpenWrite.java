package dev.sluice.sql.statement;

import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.RuntimeSettings;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.write.Write;
import dev.sluice.sql.engine.Transaction;
import dev.sluice.sql.plan.Query;
import java.io.IOException;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A write with its writers. Closing it aborts, unless it was committed. */
final class OpenWrite implements AutoCloseable {
  /** Room for the few row groups that a writer of files holds. */
  private static final long BYTES_PER_WRITER = 256 << 20;

  private final Transaction transaction;
  private final String catalog;
  private final TableDefinition table;
  private final Write write;
  private final Writers writers;
  private boolean committed;

  OpenWrite(
      Transaction transaction,
      String catalog,
      TableDefinition table,
      Transaction.Call<Write> begin) {
    this.transaction = transaction;
    this.catalog = catalog;
    this.table = table;
    write = transaction.call(catalog, begin);
    writers =
        new Writers(
            () ->
                transaction.connector(catalog).openWriter(write.handle(), transaction.execution()));
  }

  /** Stages all rows of a query, each batch as {@code arrange} lays it out, and counts them. */
  long append(Query query, UnaryOperator<LoadedBatch> arrange) {
    int mostWriters = mostWriters(query);
    long rows = 0;
    for (Optional<LoadedBatch> batch = query.next(); batch.isPresent(); batch = query.next()) {
      LoadedBatch arranged = arrange.apply(batch.get());
      transaction.run(catalog, scope -> writers.append(arranged, mostWriters));
      rows += arranged.rowCount();
    }
    return rows;
  }

  void commit() {
    transaction.commit(catalog, write, transaction.call(catalog, scope -> writers.finish()));
    committed = true;
  }

  @Override
  public void close() {
    if (committed) {
      return;
    }
    // The interrupt that stopped the write must not stop its clean-up too.
    boolean interrupted = Thread.interrupted();
    try {
      try {
        writers.close();
      } finally {
        write.abort();
      }
    } catch (IOException e) {
      throw SluiceException.wrap("Catalog " + catalog + " could not discard the staged rows", e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /**
   * Several only for a plain table of files. Under a key the later row wins, each writer would make
   * a file for every partition or bucket, and other stores size their buffers for one writer.
   */
  private int mostWriters(Query query) {
    Execution execution = transaction.execution();
    boolean plainFiles =
        table.storage().isPresent()
            && table.key().isEmpty()
            && table.partitioning().isEmpty()
            && table.distribution().isEmpty();
    if (!plainFiles
        || query.isOrdered()
        || execution.settings().get(RuntimeSettings.CPU_RESOURCE_LIMIT) > 0) {
      return 1;
    }
    return (int)
        Math.max(1, Math.min(execution.cores(), execution.memoryLimit() / BYTES_PER_WRITER));
  }
}
