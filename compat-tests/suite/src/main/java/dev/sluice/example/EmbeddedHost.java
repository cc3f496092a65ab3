package dev.sluice.example;

import static java.util.Objects.requireNonNull;

import dev.sluice.loader.Catalog;
import dev.sluice.loader.Lease;
import dev.sluice.loader.Plugins;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.runtime.scan.ScanRuntime;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Prints a table: {@code EmbeddedHost PLUGIN_DIR CATALOG_DIR CATALOG SCHEMA TABLE}. */
public final class EmbeddedHost {
  private EmbeddedHost() {}

  public static void main(String[] args) throws IOException {
    TableName name = new TableName(args[3], args[4]);
    try (Plugins plugins = Plugins.in(Path.of(args[0]));
        ScanRuntime runtime = new ScanRuntime(ScanRuntime.Options.defaults().withBackends(3))) {
      Catalog catalog = requireNonNull(plugins.catalogs(Path.of(args[1])).get(args[2]));

      try (Lease lease = catalog.lease();
          Execution execution = runtime.begin("alice", PropertyValues.DEFAULTS);
          StatementScope scope = lease.connector().begin(execution)) {
        Table table = scope.table(name).orElseThrow();
        ScanRequest request = ScanRequest.of(name, table.definition().columns(), List.of());
        try (ScanNode scan = execution.scan(lease.connector(), table, request)) {
          for (Optional<LoadedBatch> batch = scan.next(); batch.isPresent(); batch = scan.next()) {
            for (int row = 0; row < batch.get().rowCount(); row++) {
              System.out.println(batch.get().row(row));
            }
          }
        }
      }
    }
  }
}
