package dev.sluice.spi;

import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.write.Write;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * One statement's view of a catalog. It holds the statement's snapshots, so that a self-join sees
 * one version. The host calls it from one thread at a time and passes names in lower case.
 *
 * @since 14.0
 */
public interface StatementScope extends AutoCloseable {
  /** The names of all schemas, in any order. */
  List<String> schemas() throws IOException;

  /**
   * The names of a schema's tables, in any order. A missing schema is a {@code NOT_FOUND} error.
   */
  List<String> tables(String schema) throws IOException;

  /**
   * Looks a table up, which a host does once per name and statement. The result is empty if the
   * table or its schema does not exist.
   */
  Optional<Table> table(TableName name) throws IOException;

  /** Creates a schema, or fails with {@code ALREADY_EXISTS}. */
  default void createSchema(String schema) throws IOException {
    throw SluiceException.unsupported("creating schemas");
  }

  /** Drops an empty schema, or fails with {@code NOT_FOUND}. */
  default void dropSchema(String schema) throws IOException {
    throw SluiceException.unsupported("dropping schemas");
  }

  /** Creates a table, or fails with {@code ALREADY_EXISTS}. */
  default void createTable(TableDefinition definition) throws IOException {
    throw SluiceException.unsupported("creating tables");
  }

  /**
   * Starts creating a table with rows. The table appears at the commit, and never after an abort.
   * Batches hold the definition's columns in order.
   */
  default Write beginCreate(TableDefinition definition) throws IOException {
    throw SluiceException.unsupported("creating tables from queries");
  }

  /** Drops a table, or fails with {@code NOT_FOUND}. */
  default void dropTable(TableName name) throws IOException {
    throw SluiceException.unsupported("dropping tables");
  }

  /** Forgets whatever the connector has cached about a table. */
  default void refresh(TableName name) throws IOException {}

  /** Releases the statement's snapshots. Called once, after its scans and writes have ended. */
  @Override
  default void close() throws IOException {}
}
