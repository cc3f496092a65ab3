package dev.sluice.spark.statement;

import dev.sluice.loader.Lease;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.RuntimeSettings;
import dev.sluice.spi.Connector;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One JVM's part in a statement. Only the driver asks for its scope. Safe for any thread. */
public final class Statement implements AutoCloseable {
  /** Work on a statement's scope. */
  public interface Call<T> {
    T apply(StatementScope scope) throws IOException;
  }

  private final StatementSpec spec;
  private final Lease lease;
  private final Execution execution;
  private final Map<TableName, Table> tables = new HashMap<>();
  private @Nullable StatementScope scope;

  public Statement(StatementSpec spec) {
    this.spec = spec;
    lease = Host.catalog(spec.catalog()).lease();
    try {
      List<Property<?>> declared = new ArrayList<>(RuntimeSettings.ALL);
      declared.addAll(lease.settings());
      execution =
          Host.RUNTIME.begin(
              spec.user(),
              PropertyValues.parse(declared, spec.settings(), Path.of(spec.catalog().base())));
    } catch (RuntimeException e) {
      lease.close();
      throw e;
    }
  }

  /** Runs a statement that ends with its call. */
  public static <T> T run(CatalogSpec catalog, Call<T> call) {
    try (Statement statement = new Statement(StatementSpec.now(catalog))) {
      return statement.call(call);
    }
  }

  public StatementSpec spec() {
    return spec;
  }

  public Connector connector() {
    return lease.connector();
  }

  public Execution execution() {
    return execution;
  }

  /** Calls the scope, or its tables, one thread at a time. */
  public synchronized <T> T call(Call<T> call) {
    if (scope == null) {
      scope = connector().begin(execution);
    }
    try {
      return call.apply(scope);
    } catch (IOException e) {
      throw SluiceException.wrap("Catalog " + spec.catalog().name() + " failed", e);
    }
  }

  /** A table, as it was at the statement's first look. */
  public synchronized Table table(TableName name) {
    return tables.computeIfAbsent(
        name,
        key ->
            call(open -> open.table(name))
                .orElseThrow(
                    () ->
                        new SluiceException(
                            SluiceException.Kind.NOT_FOUND,
                            "Table "
                                + name
                                + " was dropped after Spark had read its definition.")));
  }

  @Override
  public synchronized void close() {
    StatementScope open = scope;
    scope = null;
    try (lease;
        open;
        execution) {
      execution.warnings().forEach(LoggerFactory.getLogger(Statement.class)::warn);
    } catch (IOException e) {
      throw SluiceException.wrap(
          "Catalog " + spec.catalog().name() + " failed to end a statement", e);
    }
  }
}
