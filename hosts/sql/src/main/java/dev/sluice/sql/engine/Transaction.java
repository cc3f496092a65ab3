package dev.sluice.sql.engine;

import dev.sluice.loader.Lease;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.spi.Connector;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.write.Write;
import dev.sluice.sql.plan.CatalogTable;
import dev.sluice.sql.plan.PlanContext;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One statement's hold on the catalogs that it touches: a lease and a scope for each, and each
 * table as it was at its first lookup. One thread uses it, and any may cancel its execution.
 */
public final class Transaction implements PlanContext, AutoCloseable {
  /** A call into a connector. */
  public interface Call<T> {
    T in(StatementScope scope) throws IOException;
  }

  /** A call that gives nothing. */
  public interface Action {
    void in(StatementScope scope) throws IOException;
  }

  private record Held(Lease lease, StatementScope scope) {}

  private final Session session;
  private final Execution execution;
  private final Namespace namespace;
  private final Map<String, Held> held = new HashMap<>();
  private final Map<QualifiedName, Optional<CatalogTable>> tables = new HashMap<>();

  private volatile @Nullable String lastCatalog;
  private volatile boolean committing;

  Transaction(Session session, Execution execution) {
    this.session = session;
    this.execution = execution;
    this.namespace = session.namespace();
  }

  public Session session() {
    return session;
  }

  public Namespace namespace() {
    return namespace;
  }

  @Override
  public Execution execution() {
    return execution;
  }

  @Override
  public CatalogTable table(List<String> name) {
    QualifiedName full = namespace.resolveTable(name);
    return find(full)
        .orElseThrow(
            () ->
                new SluiceException(
                    SluiceException.Kind.NOT_FOUND,
                    "Table "
                        + full
                        + " does not exist. SHOW TABLES FROM "
                        + full.catalog()
                        + "."
                        + full.name().schema()
                        + " lists those that do."));
  }

  @Override
  public ScanNode scan(CatalogTable table, ScanRequest request) {
    ScanNode node = execution.scan(table.connector(), table.table(), request);
    session.engine().noteScan(table.catalog(), node.locality());
    return node;
  }

  /** Looks a table up, once for the statement. */
  public Optional<CatalogTable> find(QualifiedName full) {
    String catalog = full.catalog();
    return tables.computeIfAbsent(
        full,
        key ->
            call(catalog, scope -> scope.table(full.name()))
                .map(table -> new CatalogTable(catalog, connector(catalog), table)));
  }

  public Connector connector(String catalog) {
    return hold(catalog).lease().connector();
  }

  /** The catalog that was called last, which any thread may ask for. */
  public Optional<String> lastCatalog() {
    return Optional.ofNullable(lastCatalog);
  }

  /** Calls a catalog, and names it in an I/O failure. */
  public <T> T call(String catalog, Call<T> call) {
    execution.checkCancelled();
    try {
      return call.in(hold(catalog).scope());
    } catch (IOException e) {
      throw SluiceException.wrap("Catalog " + catalog + " failed", e);
    }
  }

  /** As {@link #call}, for an action. */
  public void run(String catalog, Action action) {
    call(
        catalog,
        scope -> {
          action.in(scope);
          return scope;
        });
  }

  /** Commits a write, unless the statement was cancelled before. */
  public void commit(String catalog, Write write, List<byte[]> fragments) {
    committing = true;
    try {
      run(catalog, scope -> write.commit(fragments));
    } finally {
      committing = false;
    }
  }

  /** Whether a commit is under way, which any thread may ask. */
  public boolean isCommitting() {
    return committing;
  }

  /** Lets go of every table and catalog, so that the next lookup sees the newest version. */
  public void release() {
    tables.clear();
    held.forEach(
        (catalog, open) -> {
          try (Lease lease = open.lease()) {
            open.scope().close();
          } catch (IOException | SluiceException e) {
            // The statement's work is done or undone by now, so this must not look like failure.
            execution.warn("Catalog " + catalog + " could not end the statement cleanly: " + e);
          }
        });
    held.clear();
  }

  @Override
  public void close() {
    try {
      execution.close();
    } finally {
      release();
    }
  }

  private Held hold(String catalog) {
    lastCatalog = catalog;
    Held open = held.get(catalog);
    if (open == null) {
      Lease lease = session.engine().catalog(catalog).lease();
      try {
        open = new Held(lease, lease.connector().begin(execution));
      } catch (RuntimeException e) {
        lease.close();
        throw e;
      }
      held.put(catalog, open);
    }
    return open;
  }
}
