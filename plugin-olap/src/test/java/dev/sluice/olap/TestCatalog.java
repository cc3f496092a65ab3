package dev.sluice.olap;

import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.RuntimeSettings;
import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.runtime.scan.ScanRuntime;
import dev.sluice.spi.Connector;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.ConnectorContext;
import dev.sluice.spi.data.BatchBuilder;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableChange;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.write.Write;
import dev.sluice.spi.write.Writer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An OLAP catalog in a directory, driven through the SPI and the scan runtime as a host would. */
public final class TestCatalog implements AutoCloseable {
  public static final TableName TABLE = new TableName("s", "t");

  /** The rows of a scan, and its counters. */
  public record Result(List<List<Object>> rows, Map<String, Long> counters) {
    public long count(String counter) {
      return counters.getOrDefault(counter, 0L);
    }
  }

  private record Context(String catalog, PropertyValues properties, Clock clock)
      implements ConnectorContext {}

  private static final OlapProvider PROVIDER = new OlapProvider();

  public final Path directory;
  private final ScanRuntime runtime = new ScanRuntime(ScanRuntime.Options.defaults());
  private final PropertyValues properties;
  private Connector connector;

  /** Each property is {@code key=value}. */
  public TestCatalog(Path directory, String... properties) {
    this.directory = directory;
    Map<String, String> texts = pairs(properties);
    texts.put("olap.data.dir", directory.toString());
    this.properties = PropertyValues.parse(PROVIDER.catalogProperties(), texts, directory);
    connector = open();
  }

  public Connector connector() {
    return connector;
  }

  public void reopen() throws IOException {
    connector.close();
    connector = open();
  }

  /** Starts a statement. Each setting is {@code name=value}. */
  public Statement begin(String... settings) {
    List<Property<?>> declared = new ArrayList<>(PROVIDER.settings());
    declared.addAll(RuntimeSettings.ALL);
    return new Statement(
        runtime.begin("tester", PropertyValues.parse(declared, pairs(settings), directory)));
  }

  /** Creates a table and its schema. Nothing compacts it unless the definition has properties. */
  public void create(TableDefinition definition) throws IOException {
    try (Statement statement = begin()) {
      if (!statement.scope.schemas().contains(definition.name().schema())) {
        statement.scope.createSchema(definition.name().schema());
      }
      statement.scope.createTable(
          definition.properties().isEmpty()
              ? definition.withProperties(Map.of("disable_auto_compaction", "true"))
              : definition);
    }
  }

  public void insert(List<List<Object>> rows) throws IOException {
    try (Statement statement = begin()) {
      statement.insert(rows).commit();
    }
  }

  public void delete(Predicate... conjuncts) throws IOException {
    try (Statement statement = begin()) {
      statement.delete(conjuncts).commit();
    }
  }

  public void update(UnaryOperator<List<Object>> change, Predicate... conjuncts)
      throws IOException {
    try (Statement statement = begin()) {
      statement.update(change, conjuncts).commit();
    }
  }

  public void call(String procedure) throws IOException {
    try (Statement statement = begin()) {
      statement.table().call(procedure);
    }
  }

  public void alter(TableChange change) throws IOException {
    try (Statement statement = begin()) {
      statement.table().alter(change);
    }
  }

  public Result scan(List<Predicate> conjuncts, String... settings) throws IOException {
    try (Statement statement = begin(settings)) {
      return statement.scan(conjuncts);
    }
  }

  public List<List<Object>> rows(Predicate... conjuncts) throws IOException {
    return scan(List.of(conjuncts)).rows();
  }

  /** The data files and cold markers of all tables. */
  public List<Path> dataFiles() throws IOException {
    try (Stream<Path> files = Files.walk(directory.resolve("data"))) {
      return files
          .filter(file -> file.toString().endsWith(".seg") || file.toString().endsWith(".cold"))
          .sorted()
          .toList();
    }
  }

  public static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  public static Predicate equal(Column column, Object value) {
    return new Comparison(column, Comparison.Operator.EQUAL, value);
  }

  public static Predicate less(Column column, Object value) {
    return new Comparison(column, Comparison.Operator.LESS, value);
  }

  @Override
  public void close() throws IOException {
    connector.close();
    runtime.close();
  }

  private Connector open() {
    return PROVIDER.create(new Context("test", properties, Clock.systemUTC()));
  }

  private static Map<String, String> pairs(String... texts) {
    Map<String, String> pairs = new HashMap<>();
    for (String text : texts) {
      pairs.put(text.substring(0, text.indexOf('=')), text.substring(text.indexOf('=') + 1));
    }
    return pairs;
  }

  /** A write whose writer has finished. */
  public record Staged(Write write, byte[] fragment) {
    public void commit() throws IOException {
      write.commit(List.of(fragment));
    }
  }

  /** One statement, which sees one version of {@link #TABLE}. */
  public final class Statement implements AutoCloseable {
    private static final int BATCH_ROWS = 700;

    public final Execution execution;
    public final StatementScope scope;

    private Statement(Execution execution) {
      this.execution = execution;
      scope = connector.begin(execution);
    }

    public Table table() throws IOException {
      return scope.table(TABLE).orElseThrow();
    }

    public List<Column> columns() throws IOException {
      return table().definition().columns();
    }

    public ScanNode plan(List<Column> columns, List<Predicate> conjuncts) throws IOException {
      return execution.scan(connector, table(), ScanRequest.of(TABLE, columns, conjuncts));
    }

    public Result scan(List<Predicate> conjuncts) throws IOException {
      return drain(plan(columns(), conjuncts));
    }

    public Result drain(ScanNode scan) {
      List<List<Object>> rows = new ArrayList<>();
      for (Optional<LoadedBatch> batch = scan.next(); batch.isPresent(); batch = scan.next()) {
        for (int row = 0; row < batch.get().rowCount(); row++) {
          rows.add(batch.get().row(row));
        }
      }
      return new Result(rows, scan.profile().counters());
    }

    public Staged insert(List<List<Object>> rows) throws IOException {
      return stage(table().beginInsert(), columns(), rows);
    }

    public Staged delete(Predicate... conjuncts) throws IOException {
      List<Column> id = List.of(table().rowId());
      return stage(table().beginDelete(), id, drain(plan(id, List.of(conjuncts))).rows());
    }

    /** {@code change} gets a copy of each row, which ends in its row id. */
    public Staged update(UnaryOperator<List<Object>> change, Predicate... conjuncts)
        throws IOException {
      List<Column> columns = new ArrayList<>(columns());
      columns.add(table().rowId());
      List<List<Object>> rows = drain(plan(columns, List.of(conjuncts))).rows();
      return stage(
          table().beginUpdate(),
          columns,
          rows.stream().map(row -> change.apply(new ArrayList<>(row))).toList());
    }

    public Staged stage(Write write, List<Column> columns, List<List<Object>> rows)
        throws IOException {
      return new Staged(write, write(write.handle(), columns, rows));
    }

    /** Runs one writer, and returns its fragment. */
    public byte[] write(byte[] handle, List<Column> columns, List<List<Object>> rows)
        throws IOException {
      try (Writer writer = connector.openWriter(handle, execution)) {
        for (int from = 0; from < rows.size(); from += BATCH_ROWS) {
          BatchBuilder batch = new BatchBuilder(columns);
          rows.subList(from, Math.min(rows.size(), from + BATCH_ROWS)).forEach(batch::add);
          writer.append(batch.build());
        }
        return writer.finish();
      }
    }

    @Override
    public void close() throws IOException {
      execution.close();
      scope.close();
    }
  }
}
