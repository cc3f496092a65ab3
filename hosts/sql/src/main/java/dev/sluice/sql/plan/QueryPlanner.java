package dev.sluice.sql.plan;

import com.google.common.collect.Lists;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.context.Span;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.type.Column;
import dev.sluice.sql.bind.BoundQuery;
import dev.sluice.sql.calcite.Analyzer;
import dev.sluice.sql.logical.Plan;
import dev.sluice.sql.shape.Shape;
import dev.sluice.sql.translate.Translator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Plans queries, and keeps their plans by statement shape. Safe for any thread. */
public final class QueryPlanner {
  /** The name by which a query selects {@link Table#rowId()}. */
  public static final String ROW_ID = "$row_id";

  /** The counter that is 1 if a statement's plan came from the cache, and else 0. */
  public static final String PLAN_CACHE_HITS = "PlanCacheHits";

  private final PlanCache cache = new PlanCache();

  /** The names of the tables that a query reads, if it has a cached plan. This calls no plugin. */
  public Optional<List<List<String>>> cachedTables(Shape shape) {
    return Optional.ofNullable(cache.find(shape, List.of()))
        .map(plan -> Lists.transform(plan.tables(), Plan.Source::name));
  }

  /**
   * Plans a query. If its rows will be stored, it converts its columns to the targets' types.
   * Strings keep their length, for the writer to check.
   *
   * @param targets a column for each of the query's, or none to leave the query as it is
   */
  public Query plan(Shape shape, List<Column> targets, PlanContext context) {
    Execution execution = context.execution();
    long start = System.nanoTime();
    try (Span span = execution.span("sluice.planning")) {

      Plan plan = cache.find(shape, targets);
      List<CatalogTable> tables = plan == null ? List.of() : lookUp(plan, context);
      boolean hit = plan != null && isCurrent(plan, tables);
      if (plan == null || !hit) {
        Analyzer analyzer = new Analyzer(shape, context);
        plan = Translator.translate(analyzer, targets);
        tables = lookUp(plan, context);
        cache.put(shape, analyzer.slots(), targets, plan);
      }
      execution.count(PLAN_CACHE_HITS, hit ? 1 : 0);
      return new BoundQuery(plan, context, tables, shape.arguments());
    } finally {
      execution.profile().addTime("PlanningTime", System.nanoTime() - start);
    }
  }

  private static List<CatalogTable> lookUp(Plan plan, PlanContext context) {
    List<CatalogTable> tables = new ArrayList<>(plan.tables().size());
    plan.tables().forEach(source -> tables.add(context.table(source.name())));
    return tables;
  }

  private static boolean isCurrent(Plan plan, List<CatalogTable> tables) {
    for (int i = 0; i < tables.size(); i++) {
      if (!plan.tables().get(i).definition().equals(tables.get(i).table().definition())) {
        return false;
      }
    }
    return true;
  }
}
