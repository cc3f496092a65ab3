package dev.sluice.bench.query;

import static java.util.Objects.requireNonNull;

import dev.sluice.loader.Catalog;
import dev.sluice.loader.Lease;
import dev.sluice.loader.Plugins;
import dev.sluice.runtime.aggregate.Aggregate;
import dev.sluice.runtime.aggregate.Aggregator;
import dev.sluice.runtime.order.RowBuffer;
import dev.sluice.runtime.order.SortKey;
import dev.sluice.runtime.order.Sorter;
import dev.sluice.runtime.order.TopN;
import dev.sluice.runtime.pipeline.GatheredBatch;
import dev.sluice.runtime.pipeline.Relay;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.runtime.scan.ScanRuntime;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A host with no SQL, on the loader and the runtime alone. It reads the catalog {@code hive}. */
final class SmallHost implements AutoCloseable {
  private final Plugins plugins;
  private final Catalog catalog;
  private final ScanRuntime runtime = new ScanRuntime(ScanRuntime.Options.defaults());

  SmallHost(Path pluginFolder, Path catalogFolder) {
    plugins = Plugins.in(pluginFolder);
    catalog = requireNonNull(plugins.catalogs(catalogFolder).get("hive"));
  }

  List<List<@Nullable Object>> fetch(ScanRequest request) {
    return run(request, (execution, scan) -> drain(scan));
  }

  List<List<@Nullable Object>> aggregate(
      ScanRequest request, List<Integer> keys, List<Aggregate> aggregates) {
    return run(
        request,
        (execution, scan) -> {
          List<Aggregator> lanes = new CopyOnWriteArrayList<>();
          scan.addStage(
              (downstream, unused) -> {
                Aggregator lane =
                    new Aggregator(types(request), keys, aggregates, execution.memory("groups"));
                lanes.add(lane);
                return new Relay(downstream) {
                  @Override
                  public void accept(Rows rows) {
                    lane.add(rows);
                  }
                };
              });
          drain(scan);
          Aggregator total = Aggregator.mergeAll(lanes, execution);
          total.complete(execution::checkCancelled);
          return List.of(total.results(0, total.groupCount()).own());
        });
  }

  List<List<@Nullable Object>> top(ScanRequest request, List<SortKey> keys, int limit) {
    return run(
        request,
        (execution, scan) -> {
          scan.addStage(new TopN(types(request), keys, limit, null));
          RowBuffer best = new RowBuffer(types(request), execution.memory("the best rows"));
          drain(scan).forEach(batch -> best.add(Rows.of(batch)));
          Rows all = Rows.of(best.rows());
          int[] order = Sorter.order(all, keys, limit, null);
          return List.of(new GatheredBatch(all, order, Math.min(limit, all.count())).rows().own());
        });
  }

  @Override
  public void close() {
    try (plugins) {
      runtime.close();
    }
  }

  private List<List<@Nullable Object>> run(
      ScanRequest request, BiFunction<Execution, ScanNode, List<LoadedBatch>> work) {
    try (Lease lease = catalog.lease();
        Execution execution = runtime.begin("bench", PropertyValues.DEFAULTS);
        StatementScope scope = lease.connector().begin(execution);
        ScanNode scan =
            execution.scan(
                lease.connector(), scope.table(request.table()).orElseThrow(), request)) {
      List<List<@Nullable Object>> rows = new ArrayList<>();
      for (LoadedBatch batch : work.apply(execution, scan)) {
        for (int row = 0; row < batch.rowCount(); row++) {
          rows.add(batch.row(row));
        }
      }
      return rows;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<LoadedBatch> drain(ScanNode scan) {
    List<LoadedBatch> batches = new ArrayList<>();
    for (Optional<LoadedBatch> batch = scan.next(); batch.isPresent(); batch = scan.next()) {
      batches.add(batch.get());
    }
    return batches;
  }

  private static List<Type> types(ScanRequest request) {
    return request.output().stream().map(Column::type).toList();
  }
}
