package dev.sluice.spark.statement;

import java.io.Serializable;
import java.util.Map;
import org.apache.spark.sql.catalyst.CurrentUserContext;

/** Who runs a statement on which catalog, and with which settings. It travels to the tasks. */
public record StatementSpec(CatalogSpec catalog, String user, Map<String, String> settings)
    implements Serializable {
  /** A statement of the calling thread's Spark session. */
  public static StatementSpec now(CatalogSpec catalog) {
    return new StatementSpec(
        catalog, CurrentUserContext.getCurrentUser(), catalog.sessionSettings());
  }

  @Override
  public String toString() {
    return catalog.name();
  }
}
