package dev.sluice.hive;

import dev.sluice.hive.split.HiveSplit;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.runtime.scan.ScanRuntime;
import dev.sluice.runtime.split.SplitAssignment;
import dev.sluice.spi.Connector;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.ConnectorContext;
import dev.sluice.spi.data.BatchBuilder;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.Storage;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableChange;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.write.Write;
import dev.sluice.spi.write.Writer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Hive catalog on the real scan runtime, with one schema of its own. */
public final class TestCatalog implements AutoCloseable {
  private final ScanRuntime runtime = new ScanRuntime(ScanRuntime.Options.defaults().withCores(2));
  private final Connector connector;
  private final Path base;
  private final String schema;
  private volatile Instant now = Instant.EPOCH;
  private PropertyValues settings = PropertyValues.DEFAULTS;
  private Execution latest;

  /** Opens a catalog whose schema exists already, or is not needed. */
  public TestCatalog(Path base, String schema, Map<String, String> keys) throws IOException {
    this.base = base;
    this.schema = schema;
    HiveProvider provider = new HiveProvider();
    PropertyValues values = PropertyValues.parse(provider.catalogProperties(), keys, base);
    connector = provider.create(new Context("hive", values, new ManualClock()));
  }

  /** Opens a catalog with a warehouse in {@code base}, and makes a new schema. */
  public static TestCatalog in(Path base, String... keysAndValues) throws IOException {
    Map<String, String> keys = new HashMap<>(Map.of("hive.warehouse.dir", "warehouse"));
    for (int i = 0; i < keysAndValues.length; i += 2) {
      keys.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    TestCatalog catalog =
        new TestCatalog(base, "s" + UUID.randomUUID().toString().replace("-", ""), keys);
    catalog.run(scope -> scope.createSchema(catalog.schema));
    return catalog;
  }

  public static List<Column> columns(String text) {
    return text.isEmpty() ? List.of() : Type.parse("struct<" + text + ">").fields();
  }

  public static Storage storage(String format, Object location) {
    return new Storage(
        false,
        Optional.of(format),
        Optional.ofNullable(location).map(Object::toString),
        Optional.empty(),
        Map.of());
  }

  public static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  /** Writes a file, and the directories above it. */
  public static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** Every file below a directory, hidden ones too, by its relative path. */
  public static List<String> filesIn(Path directory) throws IOException {
    try (Stream<Path> files = Files.exists(directory) ? Files.walk(directory) : Stream.empty()) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> directory.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  public Connector connector() {
    return connector;
  }

  public String schema() {
    return schema;
  }

  public TableName name(String table) {
    return new TableName(schema, table);
  }

  /** Where a managed table lies. */
  public Path directory(String table) {
    return base.resolve("warehouse").resolve(schema + ".db").resolve(table);
  }

  public void advance(Duration time) {
    now = now.plus(time);
  }

  public <T> void set(Property<T> setting, T value) {
    settings = settings.with(setting, value);
  }

  /** A counter of the latest statement. */
  public long counter(String name) {
    return latest.profile().total(name);
  }

  /** The warnings of the latest statement. */
  public List<String> warnings() {
    return latest.warnings();
  }

  public TableDefinition define(String table, String columns, String... partitionedBy) {
    TableDefinition definition = TableDefinition.of(name(table), columns(columns));
    return partitionedBy.length == 0
        ? definition
        : definition.withPartitioning(new Partitioning.ByValue(List.of(partitionedBy)));
  }

  public void create(TableDefinition definition) throws IOException {
    run(scope -> scope.createTable(definition));
  }

  /** Creates an external table of text files. */
  public void external(String table, Object location, String columns, String... partitionedBy)
      throws IOException {
    create(define(table, columns, partitionedBy).withStorage(storage("TEXTFILE", location)));
  }

  public Table table(StatementScope scope, String table) throws IOException {
    return scope.table(name(table)).orElseThrow();
  }

  public void repair(String table) throws IOException {
    run(scope -> table(scope, table).call("repair"));
  }

  public void alter(String table, TableChange change) throws IOException {
    run(scope -> table(scope, table).alter(change));
  }

  public List<String> partitions(String table) throws IOException {
    return call(scope -> table(scope, table).partitions());
  }

  public boolean exists(String table) throws IOException {
    return call(scope -> scope.table(name(table)).isPresent());
  }

  public void insert(String table, List<List<Object>> rows) throws IOException {
    run(
        scope -> {
          Table target = table(scope, table);
          commit(target.beginInsert(), target.definition().columns(), rows);
        });
  }

  /** Stages rows and commits them as a host does, with an abort after any failure. */
  public void commit(Write write, List<Column> columns, List<List<Object>> rows)
      throws IOException {
    try {
      write.commit(List.of(stage(write, columns, rows)));
    } catch (IOException | RuntimeException e) {
      write.abort();
      throw e;
    }
  }

  /** Stages rows with one writer, and gives its fragment. */
  public byte[] stage(Write write, List<Column> columns, List<List<Object>> rows)
      throws IOException {
    try (Writer writer = connector.openWriter(write.handle(), latest)) {
      for (int from = 0; from < rows.size(); from += 1000) {
        BatchBuilder batch = new BatchBuilder(columns);
        rows.subList(from, Math.min(rows.size(), from + 1000)).forEach(batch::add);
        writer.append(batch.build());
      }
      return writer.finish();
    }
  }

  /** All columns of the rows that pass some conjuncts, each row as text joined by bars. */
  public List<String> rows(String table, Predicate... conjuncts) throws IOException {
    return rows(table, UnaryOperator.identity(), conjuncts);
  }

  public List<String> rows(String table, UnaryOperator<ScanRequest> change, Predicate... conjuncts)
      throws IOException {
    return call(scope -> drain(scan(scope, table, change, conjuncts)));
  }

  public ScanNode scan(
      StatementScope scope, String table, UnaryOperator<ScanRequest> change, Predicate... conjuncts)
      throws IOException {
    Table found = table(scope, table);
    ScanRequest all = ScanRequest.of(name(table), found.definition().columns(), List.of(conjuncts));
    return latest.scan(connector, found, change.apply(all));
  }

  /** The splits of a whole table, each after a trip through bytes. */
  public List<HiveSplit> splits(String table) throws IOException, InterruptedException {
    List<HiveSplit> splits = new ArrayList<>();
    try (Execution execution = begin();
        StatementScope scope = connector.begin(execution);
        ScanNode scan = scan(scope, table, UnaryOperator.identity());
        SplitAssignment assignment = scan.assignSplits()) {
      for (var some = assignment.fetch(0, 100); !some.isEmpty(); some = assignment.fetch(0, 100)) {
        for (Split split : some) {
          splits.add((HiveSplit) connector.decodeSplit(split.encode()));
        }
      }
    }
    return splits;
  }

  public static List<String> drain(ScanNode scan) {
    List<String> rows = new ArrayList<>();
    try (scan) {
      for (var batch = scan.next(); batch.isPresent(); batch = scan.next()) {
        for (int row = 0; row < batch.get().rowCount(); row++) {
          rows.add(
              batch.get().row(row).stream()
                  .map(value -> value == null ? "NULL" : value.toString())
                  .collect(Collectors.joining("|")));
        }
      }
    }
    return rows;
  }

  public void run(Action action) throws IOException {
    call(
        scope -> {
          action.run(scope);
          return null;
        });
  }

  /** Runs one statement. */
  public <T> T call(Call<T> call) throws IOException {
    try (Execution execution = begin();
        StatementScope scope = connector.begin(execution)) {
      return call.run(scope);
    }
  }

  @Override
  public void close() throws IOException {
    runtime.close();
    connector.close();
  }

  private Execution begin() {
    latest = runtime.begin("tester", settings);
    return latest;
  }

  public interface Action {
    void run(StatementScope scope) throws IOException;
  }

  public interface Call<T> {
    T run(StatementScope scope) throws IOException;
  }

  private record Context(String catalog, PropertyValues properties, Clock clock)
      implements ConnectorContext {}

  private final class ManualClock extends Clock {
    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
      return this;
    }

    @Override
    public Instant instant() {
      return now;
    }
  }
}
