package dev.sluice.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.loader.Catalog;
import dev.sluice.loader.Lease;
import dev.sluice.loader.Plugins;
import dev.sluice.loader.TestPlugin;
import dev.sluice.runtime.profile.Profile;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.RuntimeSettings;
import dev.sluice.runtime.scan.ScanCounters;
import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.runtime.scan.ScanRuntime;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Values;
import dev.sluice.surface.ApiRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plugins compiled against one version's record alone, as real jars, on today's host. */
class OldPluginTest {
  private static final int SPLITS = 5000;
  private static final TableName TABLE = new TableName("s", "t");

  /**
   * One row for each split. Half of the splits come from the root source, and half from a child.
   */
  private static final String SOURCE =
      """
      package acme;
      public class Provider implements ConnectorProvider, Connector, StatementScope, Table {
        public String name() { return "NAME"; }
        public Connector create(ConnectorContext context) { return this; }
        public StatementScope begin(StatementContext context) { return this; }
        public List<String> schemas() { return List.of("s"); }
        public List<String> tables(String schema) { return List.of("t"); }
        public Optional<Table> table(TableName name) { return Optional.of(this); }
        public TableDefinition definition() {
          return TableDefinition.of(new TableName("s", "t"), List.of(new Column("n", Type.BIGINT)));
        }
        public Scan scan(ScanRequest request, ScanContext context) {
          context.shared(AutoCloseable.class, () -> () -> context.count(
              "ClosedAtHome", Thread.currentThread().getContextClassLoader() == getClass().getClassLoader() ? 1 : 0));
          return new Scan() {
            public SplitSource splits() { return new Source(0, 2500, context); }
            //15 @Override public SplitSource splits(int hint) { context.count("RootHint" + hint, 1); return splits(); }
          };
        }
        public Split decodeSplit(byte[] bytes) { return () -> bytes; }
        public Scanner open(Split split, ScanRequest request, ScanContext context) throws IOException {
          Iterator<Batch> batches = List.<Batch>of(
              new BatchBuilder(request.columns()).add(List.of(Long.valueOf(new String(split.encode())))).build()).iterator();
          return () -> batches.hasNext() ? Optional.of(batches.next()) : Optional.empty();
        }
        public void close() {}

        class Source implements SplitSource {
          final ScanContext context;
          final int end;
          int next;
          Source(int from, int end, ScanContext context) { this.next = from; this.end = end; this.context = context; }
          //15 @Override public void setBatchHint(int hint) { context.count("HintFrom" + next + "Is" + hint, 1); }
          public Optional<SplitBatch> next() {
            if (next == end) return Optional.empty();
            List<SplitBatch.Child> children = next == 0 ? List.of(() -> new Source(2500, 5000, context)) : List.of();
            List<Split> splits = new ArrayList<>();
            while (splits.size() < 500) splits.add(decodeSplit(Integer.toString(next++).getBytes()));
            return Optional.of(new SplitBatch(splits, children));
          }
        }
      }
      """;

  @TempDir static Path directory;
  static Plugins plugins;

  private record Outcome(List<Object> rows, Profile profile) {}

  @BeforeAll
  static void install() throws IOException {
    Path folder = directory.resolve("plugins");
    build("old", "14.0", SOURCE).install(folder, "old");
    build("hinted", "15.0", SOURCE.replace("//15", "")).install(folder, "hinted");
    plugins = Plugins.in(folder);
  }

  @AfterAll
  static void close() {
    plugins.close();
  }

  private static TestPlugin build(String name, String version, String source) throws IOException {
    Path stubs = directory.resolve(version + ".jar");
    Files.write(
        stubs,
        new ApiRecord(Checkout.ROOT.resolve("spi-api-surface/records/" + version + ".api"))
            .compile());
    return TestPlugin.of(source.replace("NAME", name)).classPath(stubs).stamped(version);
  }

  private static Outcome scan(String connector, int backends, int batchSize, int capacity)
      throws IOException {
    PropertyValues settings =
        PropertyValues.DEFAULTS
            .with(RuntimeSettings.SPLIT_BATCH_SIZE, batchSize)
            .with(RuntimeSettings.SPLIT_QUEUE_CAPACITY, capacity);
    try (ScanRuntime runtime =
            new ScanRuntime(ScanRuntime.Options.defaults().withBackends(backends));
        Catalog catalog = plugins.catalog("c", Map.of("connector.name", connector), directory);
        Lease lease = catalog.lease();
        Execution execution = runtime.begin("test", settings);
        StatementScope scope = lease.connector().begin(execution)) {
      Table table = scope.table(TABLE).orElseThrow();
      List<Object> rows = new ArrayList<>();
      try (ScanNode scan =
          execution.scan(
              lease.connector(),
              table,
              ScanRequest.of(TABLE, table.definition().columns(), List.of()))) {
        for (Optional<LoadedBatch> batch = scan.next(); batch.isPresent(); batch = scan.next()) {
          IntStream.range(0, batch.get().rowCount())
              .mapToObj(batch.get().column(0)::get)
              .forEach(rows::add);
        }
      }
      rows.sort(Values::compare);
      return new Outcome(rows, execution.profile());
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 3, 1", "3, 7, 2", "1, 128, 32"})
  void anOldPluginGivesTheSameRowsThroughBoundedQueues(int backends, int batchSize, int capacity)
      throws IOException {
    Outcome old = scan("old", backends, batchSize, capacity);

    assertThat(old.rows())
        .isEqualTo(LongStream.range(0, SPLITS).boxed().toList())
        .isEqualTo(scan("hinted", backends, batchSize, capacity).rows());
    assertThat(old.profile().total(ScanCounters.PEAK_QUEUED_SPLITS))
        .isBetween(1L, (long) batchSize * capacity);
  }

  @Test
  void aNewPluginGetsTheHintThroughEveryWrapper() throws IOException {
    Profile profile = scan("hinted", 1, 7, 2).profile();

    assertThat(profile.total("RootHint7")).isOne();
    assertThat(profile.total("HintFrom2500Is7")).isPositive();
  }

  @Test
  void sharedStateIsClosedWithThePluginsContextLoader() throws IOException {
    assertThat(scan("old", 1, 128, 32).profile().total("ClosedAtHome")).isOne();
  }

  @Test
  void theOldRecordLacksTheHint() {
    assertThatThrownBy(
            () ->
                build("hinted", "14.0", SOURCE.replace("//15", ""))
                    .install(directory, "impossible"))
        .hasMessageContainingAll("splits(int hint)", "setBatchHint(int hint)");
  }
}
