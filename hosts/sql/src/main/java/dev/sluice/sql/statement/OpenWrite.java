package dev.sluice.sql.statement;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.write.Write;
import dev.sluice.spi.write.Writer;
import dev.sluice.sql.engine.Transaction;
import dev.sluice.sql.plan.Query;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A write with its one writer. Closing it aborts, unless it was committed. */
final class OpenWrite implements AutoCloseable {
  private final Transaction transaction;
  private final String catalog;
  private final Write write;
  private @Nullable Writer writer;
  private boolean committed;

  OpenWrite(Transaction transaction, String catalog, Transaction.Call<Write> begin) {
    this.transaction = transaction;
    this.catalog = catalog;
    this.write = transaction.call(catalog, begin);
  }

  /** Stages all rows of a query, each batch as {@code arrange} lays it out, and counts them. */
  long append(Query query, UnaryOperator<LoadedBatch> arrange) {
    long rows = 0;
    for (Optional<LoadedBatch> batch = query.next(); batch.isPresent(); batch = query.next()) {
      append(arrange.apply(batch.get()));
      rows += batch.get().rowCount();
    }
    return rows;
  }

  void append(LoadedBatch batch) {
    if (batch.rowCount() > 0) {
      transaction.call(catalog, scope -> stage(batch));
    }
  }

  void commit() {
    List<byte[]> fragments = transaction.call(catalog, scope -> finishWriter());
    transaction.commit(catalog, write, fragments);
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
        closeWriter();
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

  private Writer stage(LoadedBatch batch) throws IOException {
    if (writer == null) {
      writer = transaction.connector(catalog).openWriter(write.handle(), transaction.execution());
    }
    writer.append(batch);
    return writer;
  }

  private List<byte[]> finishWriter() throws IOException {
    List<byte[]> fragments = writer == null ? List.of() : List.of(writer.finish());
    closeWriter();
    return fragments;
  }

  private void closeWriter() throws IOException {
    try (Writer open = writer) {
      writer = null;
    }
  }
}
