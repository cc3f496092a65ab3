package dev.sluice.spark.statement;

import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;

/**
 * The statement behind all scans of one catalog in one Spark query, so that a self-join sees one
 * version. Spark may run a plan again at any time and never says that it is done with it. So, like
 * Spark's own shuffle files, the statement is released once no plan or partition refers to it.
 */
public final class Snapshot {
  private static final Cleaner CLEANER = Cleaner.create();

  private final Statement statement;

  private Snapshot(Statement statement) {
    this.statement = statement;
    CLEANER.register(this, statement::close);
  }

  /** The statement, which stays open for as long as this snapshot is reachable. */
  public Statement statement() {
    return statement;
  }

  /** The snapshots of one catalog, by query. */
  public static final class Registry {
    private final CatalogSpec catalog;
    private final Map<QueryPlanningTracker, WeakReference<Snapshot>> byQuery = new WeakHashMap<>();

    public Registry(CatalogSpec catalog) {
      this.catalog = catalog;
    }

    /** The snapshot of the query that this thread is optimising, or else a new one. */
    public synchronized Snapshot current() {
      QueryPlanningTracker query =
          QueryPlanningTracker.get().isDefined()
              ? QueryPlanningTracker.get().get()
              : new QueryPlanningTracker(scala.Option.empty());
      WeakReference<Snapshot> known = byQuery.get(query);
      Snapshot snapshot = known == null ? null : known.get();
      if (snapshot == null) {
        snapshot = new Snapshot(new Statement(StatementSpec.now(catalog)));
        byQuery.put(query, new WeakReference<>(snapshot));
      }
      return snapshot;
    }
  }
}
