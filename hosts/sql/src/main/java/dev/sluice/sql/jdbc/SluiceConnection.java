package dev.sluice.sql.jdbc;

import dev.sluice.sql.engine.Engine;
import dev.sluice.sql.engine.Namespace;
import dev.sluice.sql.engine.Session;
import dev.sluice.sql.parser.Command;
import dev.sluice.sql.statement.Run;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A session on a shared engine. Its statements may run at the same time. */
final class SluiceConnection extends AutoCommitConnection {
  private final Address address;
  private final SharedEngines engines;
  private final Session session;
  private final Set<SluiceStatement> statements = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile boolean readOnly;

  private SluiceConnection(Address address, SharedEngines engines, Session session) {
    this.address = address;
    this.engines = engines;
    this.session = session;
  }

  static SluiceConnection open(Address address, SharedEngines engines) {
    Engine engine = engines.acquire(address.catalogs(), address.plugins());
    try {
      return new SluiceConnection(
          address, engines, engine.session(address.user(), address.properties()));
    } catch (RuntimeException e) {
      engines.release(engine);
      throw e;
    }
  }

  Session session() throws SQLException {
    if (closed.get()) {
      throw new SQLNonTransientConnectionException(
          "The connection is closed. Open another.", "08003");
    }
    return session;
  }

  String url() {
    return address.url();
  }

  /** Only statements that hold a result are tracked, so one that is never closed costs nothing. */
  void track(SluiceStatement statement, boolean running) {
    if (running) {
      statements.add(statement);
    } else {
      statements.remove(statement);
    }
  }

  @Override
  public Statement createStatement() throws SQLException {
    session();
    return new SluiceStatement(this);
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    session();
    return new SluicePreparedStatement(this, sql);
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    session();
    return new SluiceDatabaseMetaData(this);
  }

  @Override
  public void setCatalog(String catalog) throws SQLException {
    Engine engine = session().engine();
    String name =
        SqlErrors.translating(() -> engine.catalog(catalog.toLowerCase(Locale.ROOT)).name());
    if (!name.equals(getCatalog())) {
      session.use(new Namespace(Optional.of(name), Optional.empty()));
    }
  }

  @Override
  public @Nullable String getCatalog() throws SQLException {
    return session().namespace().catalog().orElse(null);
  }

  @Override
  public void setSchema(String schema) throws SQLException {
    Namespace current = session().namespace();
    SqlErrors.translating(
        () -> {
          String catalog = current.resolveCatalog(List.of());
          return Run.rows(
              session, new Command.Use(List.of(catalog, schema.toLowerCase(Locale.ROOT))));
        });
  }

  @Override
  public @Nullable String getSchema() throws SQLException {
    return session().namespace().schema().orElse(null);
  }

  @Override
  public void setReadOnly(boolean value) throws SQLException {
    session();
    readOnly = value;
  }

  @Override
  public boolean isReadOnly() {
    return readOnly;
  }

  @Override
  public boolean isValid(int seconds) throws SQLException {
    SqlErrors.notNegative(seconds, "timeout");
    return !closed.get();
  }

  @Override
  public boolean isClosed() {
    return closed.get();
  }

  @Override
  public void abort(Executor executor) {
    executor.execute(this::close);
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      try {
        statements.forEach(SluiceStatement::close);
      } finally {
        engines.release(session.engine());
      }
    }
  }
}
