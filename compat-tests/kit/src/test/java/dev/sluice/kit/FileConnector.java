package dev.sluice.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.Connector;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.context.ConnectorContext;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.scan.SplitBatch;
import dev.sluice.spi.scan.SplitSource;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.write.Write;
import dev.sluice.spi.write.Writer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A correct connector over one folder of text files, unless it is given a {@link Fault}. */
final class FileConnector implements Connector, StatementScope, Table {
  static final TableDefinition TABLE =
      TableDefinition.of(
          new TableName("s", "t"),
          List.of(
              new Column("id", Type.BIGINT),
              new Column("a", Type.BIGINT),
              new Column("word", Type.STRING)));
  static final Property<String> DIRECTORY = Property.location("directory", "The files.");
  static final Property<String> PASSWORD = Property.string("password", "Never used.").asSecret();

  final Fault fault;
  final Path directory;
  volatile List<List<Object>> buffer;
  private final String password;
  private final Set<Path> planned = ConcurrentHashMap.newKeySet();

  FileConnector(Fault fault, ConnectorContext context) throws IOException {
    this.fault = fault;
    directory = Files.createDirectories(Path.of(context.properties().get(DIRECTORY)));
    password = context.properties().get(PASSWORD);
  }

  @Override
  public StatementScope begin(StatementContext context) {
    return this;
  }

  @Override
  public List<String> schemas() {
    return List.of("s");
  }

  @Override
  public List<String> tables(String schema) {
    if (!schema.equals("s")) {
      throw new SluiceException(SluiceException.Kind.NOT_FOUND, "No schema " + schema);
    }
    return List.of("t");
  }

  @Override
  public Optional<Table> table(TableName name) {
    return name.equals(TABLE.name()) || fault == Fault.FINDS_ANY_TABLE
        ? Optional.of(this)
        : Optional.empty();
  }

  @Override
  public void createTable(TableDefinition definition) {}

  @Override
  public TableDefinition definition() {
    return TABLE;
  }

  @Override
  public Scan scan(ScanRequest request, ScanContext context) throws IOException {
    if (fault == Fault.LISTS_WHILE_PLANNING) {
      context.count(Counters.FILES_LISTED, files(".rows").size());
    }
    return new Scan() {
      @Override
      public SplitSource splits() throws IOException {
        return splits(1);
      }

      @Override
      public SplitSource splits(int hint) throws IOException {
        return new Listing(files(".rows"), hint, context);
      }

      @Override
      public boolean guarantees(Predicate conjunct) {
        return (conjunct instanceof Comparison && fault != Fault.NEVER_GUARANTEES)
            || (conjunct instanceof RandomPredicates.Unknown
                && fault == Fault.GUARANTEES_UNKNOWN_KINDS);
      }
    };
  }

  @Override
  public Split decodeSplit(byte[] bytes) {
    return () -> bytes;
  }

  @Override
  public Scanner open(Split split, ScanRequest request, ScanContext context) throws IOException {
    Path file = Path.of(new String(split.encode(), UTF_8).replace("?" + password, ""));
    if (fault == Fault.SPLIT_NEEDS_ITS_PLANNER && !planned.contains(file)) {
      return Optional::empty;
    }
    return new FileScanner(this, file, request);
  }

  @Override
  public Write beginInsert() {
    return new FileWrite(this);
  }

  @Override
  public Write beginDelete() throws IOException {
    return fault == Fault.ACCEPTS_UNDECLARED_DELETE
        ? new FileWrite(this)
        : Table.super.beginDelete();
  }

  @Override
  public Writer openWriter(byte[] handle, StatementContext context) {
    return new FileWrite(this);
  }

  @Override
  public void close() {}

  List<Path> files(String suffix) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
    }
  }

  private final class Listing implements SplitSource {
    private final List<Path> files;
    private final ScanContext context;
    private int hint;
    private int next;

    Listing(List<Path> files, int hint, ScanContext context) {
      this.files = files;
      this.hint = hint;
      this.context = context;
    }

    @Override
    public void setBatchHint(int batchHint) {
      if (fault == Fault.REPEATS_SPLIT_WHEN_HINT_CHANGES && batchHint > hint && next > 0) {
        next--;
      }
      hint = batchHint;
    }

    @Override
    public Optional<SplitBatch> next() {
      int end =
          fault == Fault.IGNORES_THE_HINT ? files.size() : Math.min(files.size(), next + hint);
      if (next == end || (fault == Fault.LOSES_LAST_PARTIAL_BATCH && next + hint > end)) {
        return Optional.empty();
      }
      boolean eager = fault == Fault.LISTS_ALL_AT_FIRST_PULL;
      context.count(Counters.FILES_LISTED, eager ? (next == 0 ? files.size() : 0) : end - next);
      List<Path> taken = files.subList(next, end);
      next = end;
      planned.addAll(taken);
      String suffix = fault == Fault.SPLIT_HOLDS_THE_PASSWORD ? "?" + password : "";
      return Optional.of(
          SplitBatch.of(
              taken.stream().map(file -> decodeSplit((file + suffix).getBytes(UTF_8))).toList()));
    }
  }
}
