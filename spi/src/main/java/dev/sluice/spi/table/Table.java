package dev.sluice.spi.table;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.write.Write;
import java.io.IOException;
import java.util.List;

/**
 * A table as one statement sees it: every scan reads the same version. The host calls it from one
 * thread at a time, until the statement's scope closes.
 *
 * @since 14.0
 */
public interface Table {
  /** The definition. Hosts reuse a plan for as long as this stays equal. */
  TableDefinition definition();

  /** Plans a read, without listing anything. */
  Scan scan(ScanRequest request, ScanContext context) throws IOException;

  /** The names of the partitions, if any, for {@code SHOW PARTITIONS}. */
  default List<String> partitions() throws IOException {
    return List.of();
  }

  /** Starts adding rows. Batches hold the definition's columns in order. */
  default Write beginInsert() throws IOException {
    throw SluiceException.unsupported("INSERT");
  }

  /**
   * A hidden column that identifies a row of this version. A host scans it like any other, and
   * hands its values back to {@link #beginDelete} and {@link #beginUpdate}.
   */
  default Column rowId() {
    throw SluiceException.unsupported("UPDATE and DELETE");
  }

  /** Starts deleting rows. Batches hold the {@link #rowId()} alone. */
  default Write beginDelete() throws IOException {
    throw SluiceException.unsupported("DELETE");
  }

  /**
   * Starts replacing rows. Batches hold the new values of all columns, then the {@link #rowId()}.
   */
  default Write beginUpdate() throws IOException {
    throw SluiceException.unsupported("UPDATE");
  }

  /** Changes the definition, and refuses a kind of change that it does not know. */
  default void alter(TableChange change) throws IOException {
    throw SluiceException.unsupported("ALTER TABLE");
  }

  /**
   * Runs a maintenance procedure to its end, and refuses one that it does not know. The SQL host
   * asks for {@code compact}, {@code cool_down} and {@code repair}.
   */
  default void call(String procedure) throws IOException {
    throw SluiceException.unsupported("the table procedure " + procedure);
  }
}
