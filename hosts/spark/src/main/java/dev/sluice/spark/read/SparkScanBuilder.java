package dev.sluice.spark.read;

import dev.sluice.spark.statement.Snapshot;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownAggregates;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Gathers what Spark pushes down. The runtime enforces a pushed predicate, so Spark need not. */
public final class SparkScanBuilder
    implements SupportsPushDownRequiredColumns,
        SupportsPushDownV2Filters,
        SupportsPushDownLimit,
        SupportsPushDownAggregates {
  private final Snapshot snapshot;
  private final TableDefinition table;
  private final Predicates predicates;
  private final Map<Predicate, dev.sluice.spi.predicate.Predicate> pushed = new LinkedHashMap<>();
  private List<Column> output;
  private long limit = ScanRequest.NO_LIMIT;
  private @Nullable PartialAggregation aggregation;

  public SparkScanBuilder(Snapshot snapshot, TableDefinition table) {
    this.snapshot = snapshot;
    this.table = table;
    predicates = new Predicates(table);
    output = table.columns();
  }

  /** Takes whole columns. Spark picks nested fields out of them. */
  @Override
  public void pruneColumns(StructType required) {
    output =
        Arrays.stream(required.fieldNames()).map(name -> table.column(name).orElseThrow()).toList();
  }

  @Override
  public Predicate[] pushPredicates(Predicate[] conditions) {
    for (Predicate condition : conditions) {
      predicates.translate(condition).ifPresent(predicate -> pushed.put(condition, predicate));
    }
    return Arrays.stream(conditions)
        .filter(condition -> !pushed.containsKey(condition))
        .toArray(Predicate[]::new);
  }

  @Override
  public Predicate[] pushedPredicates() {
    return pushed.keySet().toArray(Predicate[]::new);
  }

  @Override
  public boolean pushLimit(int rows) {
    limit = aggregation == null ? rows : limit;
    return aggregation == null;
  }

  @Override
  public boolean pushAggregation(Aggregation wanted) {
    aggregation = PartialAggregation.of(wanted, predicates).orElse(null);
    return aggregation != null;
  }

  @Override
  public Scan build() {
    ScanRequest request =
        ScanRequest.of(
            table.name(),
            aggregation == null ? output : aggregation.input(),
            Predicates.withoutImplied(List.copyOf(pushed.values())));
    return new SparkScan(snapshot, table, request.withLimit(limit), aggregation)
        .showingFiltersIfSmall();
  }
}
