package dev.sluice.sql.plan;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans queries, and keeps their plans by statement shape. Safe for any thread. */
public final class QueryPlanner {
  /** The name by which a query selects {@link Table#rowId()}. {@code *} leaves it out. */
  public static final String ROW_ID = "$row_id";

  /**
   * Plans a query.
   *
   * @param parameters a value for each {@code ?}: null, or of a class that {@link Type.Kind} names
   */
  public Query plan(String sql, List<? extends @Nullable Object> parameters, PlanContext context) {
    return plan(sql, parameters, List.of(), context);
  }

  /**
   * Plans a query whose rows will be stored, converting its columns to the targets' types. Strings
   * keep their length, for the writer to check.
   *
   * @param targets a column for each of the query's, or none to leave the query as it is
   */
  public Query plan(
      String sql,
      List<? extends @Nullable Object> parameters,
      List<Column> targets,
      PlanContext context) {
    throw SluiceException.unsupported("queries");
  }
}
