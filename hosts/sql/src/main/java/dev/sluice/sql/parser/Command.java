package dev.sluice.sql.parser;

import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableChange;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A parsed statement. Names are lists of lower-case parts, as written. A query stays text, at its
 * place in the statement, so that the planner can find a cached plan without parsing it.
 */
public sealed interface Command {
  /** Whether running it gives rows rather than a count. */
  default boolean givesRows() {
    return this instanceof Query || this instanceof Explain || this instanceof Show;
  }

  /** Whether running it may change what a catalog stores. */
  default boolean writes() {
    return this instanceof Explain explain
        ? explain.analyze() && explain.command().writes()
        : !(givesRows()
            || this instanceof Use
            || this instanceof Assign
            || this instanceof Refresh);
  }

  /** SELECT, WITH or VALUES. */
  record Query(String text) implements Command {}

  /** EXPLAIN, of a query or of a command that reads one. */
  record Explain(boolean analyze, Command command) implements Command {}

  /**
   * SHOW and DESCRIBE.
   *
   * @param name the catalog, schema or table, or no parts for the current one
   */
  record Show(Subject subject, List<String> name, Optional<String> like) implements Command {}

  /** What SHOW can list. */
  enum Subject {
    CATALOGS,
    SCHEMAS,
    TABLES,
    VARIABLES,
    PARTITIONS,
    COLUMNS,
    CREATE_TABLE
  }

  record Use(List<String> name) implements Command {}

  /** SET. An empty value stands for DEFAULT. */
  record Assign(Map<String, Optional<String>> values) implements Command {}

  record Refresh(List<String> table) implements Command {}

  record Reload(String plugin) implements Command {}

  record CreateSchema(List<String> name, boolean ifNotExists) implements Command {}

  record DropSchema(List<String> name, boolean ifExists) implements Command {}

  /**
   * CREATE TABLE.
   *
   * @param definition all but the name. Its columns are those of the column list
   * @param partitionColumns the columns to which PARTITIONED BY gives a type
   */
  record CreateTable(
      List<String> name,
      boolean ifNotExists,
      TableDefinition definition,
      List<Column> partitionColumns,
      Optional<Query> query)
      implements Command {}

  record DropTable(List<String> name, boolean ifExists) implements Command {}

  /** ALTER TABLE. If {@code lenient}, a change that was made already is no error. */
  record Alter(List<String> table, List<TableChange> changes, boolean lenient) implements Command {}

  /** A maintenance procedure, by the name that {@link Table#call} takes. */
  record Call(List<String> table, String procedure) implements Command {}

  /**
   * INSERT.
   *
   * @param columns those that the query fills, or none for all
   * @param constants the text of the columns that a PARTITION clause fixes
   */
  record Insert(
      List<String> table, List<String> columns, Map<String, String> constants, Query query)
      implements Command {}

  /**
   * UPDATE, or DELETE if it has no assignments.
   *
   * @param assignments each column's new value, in the statement's order
   */
  record Change(
      List<String> table,
      Optional<String> alias,
      Map<String, Excerpt> assignments,
      Optional<Excerpt> where)
      implements Command {}
}
