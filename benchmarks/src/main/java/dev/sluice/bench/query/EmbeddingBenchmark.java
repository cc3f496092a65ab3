package dev.sluice.bench.query;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.runtime.aggregate.Aggregate;
import dev.sluice.runtime.aggregate.AggregateFunction;
import dev.sluice.runtime.order.SortKey;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Scans that a host builds by hand from the runtime's parts, beside the same SQL in DuckDB. */
public final class EmbeddingBenchmark implements Benchmark {
  private static final Column ID = new Column("id", Type.BIGINT);
  private static final Column USER = new Column("user_id", Type.BIGINT);
  private static final Column REGION = new Column("region", Type.STRING);
  private static final Column DEVICE = new Column("device", Type.INT);
  private static final Column AMOUNT = new Column("amount", Type.decimal(12, 2));

  @Override
  public String name() {
    return "embedding";
  }

  @Override
  public boolean runsByDefault() {
    return false;
  }

  @Override
  public void run(Bench bench) throws Exception {
    for (Tables tables : Tables.bothSizes(bench)) {
      try (Engines engines = Engines.on(bench, tables);
          SmallHost host = new SmallHost(bench.home().resolve("plugins"), engines.catalogs())) {
        for (Work work : works(host)) {
          Contender sluice =
              literals -> {
                ScanRequest request = work.request(literals);
                return () -> work.run().apply(request);
              };
          engines
              .race("embedded: " + work.name() + tables.label(), 0.5, sluice, work::sql)
              .effort(0.5)
              .run();
        }
      }
    }
  }

  private static List<Work> works(SmallHost host) {
    Aggregate count = Aggregate.of(AggregateFunction.COUNT, Aggregate.NONE, Type.BIGINT);
    Type total = Type.decimal(38, 2);
    Function<Random, Predicate> most =
        random -> new Comparison(ID, Comparison.Operator.GREATER_OR_EQUAL, random.nextLong(100));
    return List.of(
        new Work(
            "filter and sum",
            "SELECT count(*), sum(amount) FROM events WHERE %s",
            "events",
            List.of(AMOUNT),
            random -> new Comparison(DEVICE, Comparison.Operator.LESS, random.nextLong(2000, 3000)),
            request ->
                host.aggregate(
                    request,
                    List.of(),
                    List.of(count, Aggregate.of(AggregateFunction.SUM, 0, total)))),
        new Work(
            "group by two columns",
            "SELECT region, status, sum(amount) FROM events WHERE %s GROUP BY region, status",
            "events",
            List.of(REGION, new Column("status", Type.STRING), AMOUNT),
            most,
            request ->
                host.aggregate(
                    request,
                    List.of(0, 1),
                    List.of(Aggregate.of(AggregateFunction.SUM, 2, total)))),
        new Work(
            "count distinct",
            "SELECT count(DISTINCT user_id) FROM visits WHERE %s",
            "visits",
            List.of(USER),
            most,
            request ->
                host.aggregate(
                    request,
                    List.of(),
                    List.of(
                        new Aggregate(
                            AggregateFunction.COUNT, 0, true, Aggregate.NONE, Type.BIGINT)))),
        new Work(
            "10,000-key IN list",
            "SELECT count(*) FROM visits WHERE %s",
            "visits",
            List.of(),
            random -> new In(USER, Query.keys(random)),
            request -> host.aggregate(request, List.of(), List.of(count))),
        new Work(
            "top 10",
            "SELECT amount, id FROM events WHERE %s ORDER BY amount DESC, id LIMIT 10",
            "events",
            List.of(AMOUNT, ID),
            most,
            request ->
                host.top(
                    request,
                    List.of(new SortKey(0, true, false), new SortKey(1, false, false)),
                    10)),
        new Work(
            "fetch a million rows",
            "SELECT id, region, device, amount FROM events WHERE %s",
            "events",
            List.of(ID, REGION, DEVICE, AMOUNT),
            random ->
                new Comparison(ID, Comparison.Operator.LESS, random.nextLong(1_000_100, 1_001_000)),
            host::fetch));
  }

  /** A scan with one fresh condition, which takes the place of {@code %s} in DuckDB's SQL. */
  private record Work(
      String name,
      String template,
      String table,
      List<Column> output,
      Function<Random, Predicate> condition,
      Function<ScanRequest, List<List<@Nullable Object>>> run) {
    ScanRequest request(Random literals) {
      return ScanRequest.of(
          new TableName("bench", table), output, List.of(condition.apply(literals)));
    }

    String sql(Random literals) {
      Predicate where = condition.apply(literals);
      return template.formatted(
          where instanceof In in
              ? in.values().stream()
                  .map(Object::toString)
                  .collect(Collectors.joining(", ", in.column().name() + " IN (", ")"))
              : where);
    }
  }
}
