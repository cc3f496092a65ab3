package dev.sluice.spark.read;

import dev.sluice.runtime.profile.Profile;
import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.runtime.split.SplitAssignment;
import dev.sluice.spark.statement.Snapshot;
import dev.sluice.spark.statement.Statement;
import dev.sluice.spark.value.SparkTypes;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.SupportsRuntimeV2Filtering;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A planned scan of one snapshot. It lists nothing until Spark asks for its size or its tasks. */
final class SparkScan implements Batch, SupportsReportStatistics, SupportsRuntimeV2Filtering {
  private static final int FETCH_SIZE = 1024;

  private record Size(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}

  private final Snapshot snapshot;
  private final TableDefinition table;
  private final ScanRequest request;
  private final @Nullable PartialAggregation aggregation;

  /**
   * Spark filters a scan and asks for its tasks in one go. Parts of a plan may share this object,
   * so the filters hold for that one request alone.
   */
  private final Map<Thread, List<Predicate>> runtimeFilters = new ConcurrentHashMap<>();

  private volatile Profile listing = new Profile("Nothing listed");
  private @Nullable Size size;
  private boolean showsFilters;

  SparkScan(
      Snapshot snapshot,
      TableDefinition table,
      ScanRequest request,
      @Nullable PartialAggregation aggregation) {
    this.snapshot = snapshot;
    this.table = table;
    this.request = request;
    this.aggregation = aggregation;
  }

  /**
   * Spark prunes one side of a join by the other only if it sees a filter on that other side, and a
   * pushed filter is out of its sight. So a scan that is small enough to broadcast also outputs its
   * filters' columns, and lets Spark check them again.
   */
  SparkScan showingFiltersIfSmall() {
    if (aggregation != null
        || request.conjuncts().isEmpty()
        || request.conjuncts().stream().anyMatch(Predicates::hasMatch)
        || estimateStatistics().sizeInBytes().orElse(Long.MAX_VALUE)
            > SQLConf.get().autoBroadcastJoinThreshold()) {
      return this;
    }
    SparkScan wider =
        new SparkScan(
            snapshot,
            table,
            ScanRequest.of(request.table(), request.columns(), request.conjuncts())
                .withLimit(request.limit()),
            null);
    wider.showsFilters = true;
    wider.size = size;
    return wider;
  }

  @Override
  public boolean reflectsFullyPushedDownFilters() {
    return !showsFilters;
  }

  @Override
  public StructType readSchema() {
    return SparkTypes.toSpark(aggregation == null ? request.output() : aggregation.output());
  }

  @Override
  public String description() {
    List<String> parts = new ArrayList<>(List.of("Sluice", "Predicates: " + request.conjuncts()));
    if (request.limit() != ScanRequest.NO_LIMIT) {
      parts.add("Limit: " + request.limit());
    }
    if (aggregation != null) {
      parts.add("Partial aggregation: " + aggregation.output().stream().map(Column::name).toList());
    }
    return String.join(", ", parts);
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new TaskReader.Factory();
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return CounterMetric.all(snapshot.statement().spec().catalog());
  }

  @Override
  public CustomTaskMetric[] reportDriverMetrics() {
    return CounterMetric.read(snapshot.statement().spec().catalog(), listing);
  }

  /** Bytes are those in memory, as a broadcast would hold them. */
  @Override
  public synchronized Statistics estimateStatistics() {
    if (size == null) {
      try (ScanNode node = plan(request)) {
        long rowBytes = 8L + readSchema().defaultSize();
        size =
            node.estimate()
                .map(
                    known ->
                        new Size(
                            OptionalLong.of(
                                (long)
                                    Math.max(
                                        (double) known.bytes(),
                                        (double) known.rows() * (double) rowBytes)),
                            OptionalLong.of(known.rows())))
                .orElse(new Size(OptionalLong.empty(), OptionalLong.empty()));
      }
    }
    return size;
  }

  /** The columns by which a connector can skip whole splits. */
  @Override
  public NamedReference[] filterAttributes() {
    Set<String> pruning = new HashSet<>();
    table.partitioning().ifPresent(partitioning -> pruning.addAll(partitioning.columns()));
    table.distribution().ifPresent(distribution -> pruning.addAll(distribution.columns()));
    table.key().ifPresent(key -> pruning.addAll(key.columns()));
    return request.output().stream()
        .map(Column::name)
        .filter(name -> aggregation == null && pruning.contains(name))
        .map(name -> Expressions.column(QuotingUtils.quoteIdentifier(name)))
        .toArray(NamedReference[]::new);
  }

  @Override
  public void filter(org.apache.spark.sql.connector.expressions.filter.Predicate[] conditions) {
    Predicates predicates = new Predicates(table);
    runtimeFilters.put(
        Thread.currentThread(),
        Arrays.stream(conditions)
            .flatMap(condition -> predicates.translate(condition).stream())
            .toList());
  }

  @Override
  public InputPartition[] planInputPartitions() {
    List<Predicate> conjuncts = new ArrayList<>(request.conjuncts());
    conjuncts.addAll(
        Objects.requireNonNullElse(runtimeFilters.remove(Thread.currentThread()), List.of()));
    ScanRequest filtered =
        ScanRequest.of(request.table(), request.output(), conjuncts).withLimit(request.limit());
    try (ScanNode node = plan(filtered)) {
      ReadPlan plan =
          new ReadPlan(snapshot.statement().spec(), filtered, node.residual(), aggregation);
      listing = node.profile();
      return tasks(plan, node.assignSplits()).stream()
          .map(task -> new ScanPartition(plan, task, snapshot))
          .toArray(InputPartition[]::new);
    } catch (IOException e) {
      throw SluiceException.wrap("Cannot plan the tasks that read " + request.table(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SluiceException(
          SluiceException.Kind.CANCELLED,
          "The listing of " + request.table() + " was interrupted.",
          e);
    }
  }

  private List<SplitPacker.Task> tasks(ReadPlan plan, SplitAssignment assignment)
      throws IOException, InterruptedException {
    SplitPacker packer = new SplitPacker();
    try (LimitProbe probe = new LimitProbe(snapshot.statement(), plan)) {
      for (List<Split> splits = assignment.fetch(0, FETCH_SIZE);
          !splits.isEmpty();
          splits = assignment.fetch(0, FETCH_SIZE)) {
        for (Split split : splits) {
          packer.add(split);
          probe.count(split);
          if (probe.isSatisfied()) {
            return packer.pack(1, Long.MAX_VALUE);
          }
        }
      }
    }
    return packer.pack(
        SparkSession.active().sparkContext().defaultParallelism(),
        SQLConf.get().filesMaxPartitionBytes());
  }

  private ScanNode plan(ScanRequest wanted) {
    Statement statement = snapshot.statement();
    return statement.call(
        scope ->
            statement
                .execution()
                .scan(statement.connector(), statement.table(wanted.table()), wanted));
  }
}
