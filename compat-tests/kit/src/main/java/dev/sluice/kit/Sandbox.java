package dev.sluice.kit;

import dev.sluice.spi.Connector;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.write.Write;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a test sets its sample table up. */
public final class Sandbox {
  private static final int INSERTS = 6;
  private static final int ROWS_PER_INSERT = 300;

  private final Subject subject;

  Sandbox(Subject subject) {
    this.subject = subject;
  }

  /**
   * An empty folder, against which the catalog's relative paths resolve. The kit looks there for
   * what an aborted write leaves.
   */
  public Path directory() {
    return subject.directory();
  }

  /**
   * Creates a schema and a table through the connector, and fills it in several inserts with
   * awkward values of each column's type. The first column, an integer or a string, is unique.
   */
  public SampleTable createTable(TableDefinition definition) throws IOException {
    List<List<@Nullable Object>> rows =
        new RandomRows(definition).next(INSERTS * ROWS_PER_INSERT + 60);
    int stored = INSERTS * ROWS_PER_INSERT;
    SampleTable sample =
        new SampleTable(
            definition.name(), rows.subList(0, stored), rows.subList(stored, rows.size()));
    createTable(definition, sample.rows());
    return sample;
  }

  /** Like {@link #createTable(TableDefinition)}, with the rows given. */
  public void createTable(TableDefinition definition, List<? extends List<?>> rows)
      throws IOException {
    try (Connector connector = subject.open()) {
      try (Statement statement = subject.begin(connector)) {
        if (!statement.scope().schemas().contains(definition.name().schema())) {
          statement.scope().createSchema(definition.name().schema());
        }
        statement.scope().createTable(definition);
      }
      for (int i = 0; i < INSERTS; i++) {
        try (Statement statement = subject.begin(connector)) {
          Table table = statement.table(definition.name());
          Write write = table.beginInsert();
          List<? extends List<?>> part =
              rows.subList(rows.size() * i / INSERTS, rows.size() * (i + 1) / INSERTS);
          write.commit(List.of(statement.stage(write, table.definition().columns(), part)));
        }
      }
    }
  }
}
