package dev.sluice.sql.plan;

import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.scan.ScanRequest;
import java.util.List;

/** What the planner needs from the engine for one statement. Called from the planning thread. */
public interface PlanContext {
  /** The statement that owns the query's scans and memory. */
  Execution execution();

  /**
   * Looks a table up by the one to three lower-case parts that the query gives. Asking again in the
   * same statement gives the same table.
   *
   * @throws SluiceException if there is no such table
   */
  CatalogTable table(List<String> name);

  /** Plans a scan of a table that {@link #table} gave. */
  ScanNode scan(CatalogTable table, ScanRequest request);
}
