package dev.sluice.olap.catalog;

import org.jspecify.annotations.Nullable;

/** A version of a table whose files stay in place until this is closed. */
public final class Snapshot implements AutoCloseable {
  private final TableStore store;
  private final Manifest manifest;
  private @Nullable Leases leases;

  /** {@code leases} holds the version, or is null if no lease could be written. */
  Snapshot(TableStore store, Manifest manifest, @Nullable Leases leases) {
    this.store = store;
    this.manifest = manifest;
    this.leases = leases;
  }

  public TableStore store() {
    return store;
  }

  public Manifest manifest() {
    return manifest;
  }

  @Override
  public void close() {
    if (leases != null) {
      leases.release(manifest);
      leases = null;
    }
  }
}
