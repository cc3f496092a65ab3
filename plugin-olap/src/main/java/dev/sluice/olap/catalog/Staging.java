package dev.sluice.olap.catalog;

import dev.sluice.olap.file.DataFileWriter;
import java.io.Closeable;
import java.io.IOException;

/** The files of one write, from any JVM. Closing it deletes those that were not committed. */
public final class Staging implements Closeable {
  private final TableStore store;
  private final Leases leases;
  private final String name;
  private boolean closed;

  Staging(TableStore store, Leases leases) throws IOException {
    this.store = store;
    this.leases = leases;
    name = leases.beginWrite();
  }

  /** The {@code OWNER-WRITE} that the names of this write's files start with. */
  public String name() {
    return name;
  }

  public DataFileWriter newWriter(boolean cold) {
    return new DataFileWriter(store.segments().files(), store.tableId(), name, cold);
  }

  /** Ends a write that should have made no file, without the cost of looking. A sweep will. */
  public void closeUnused() {
    closed = true;
    leases.endWrite(name);
  }

  @Override
  public void close() {
    if (!closed) {
      store.discardUncommitted(name);
      closeUnused();
    }
  }
}
