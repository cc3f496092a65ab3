package dev.sluice.kit;

import dev.sluice.spi.Connector;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.write.Write;
import dev.sluice.spi.write.Writer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One statement against a connector, with the kit as its host. */
final class Statement implements AutoCloseable {
  private final Connector connector;
  private final RecordingContext context;
  private final StatementScope scope;
  private final Map<TableName, Table> tables = new HashMap<>();
  private final List<RecordingContext> scanContexts = new ArrayList<>();

  Statement(Connector connector, RecordingContext context) {
    this.connector = connector;
    this.context = context;
    this.scope = connector.begin(context);
  }

  StatementScope scope() {
    return scope;
  }

  Table table(TableName name) throws IOException {
    Table table = tables.get(name);
    if (table == null) {
      table =
          scope
              .table(name)
              .orElseThrow(() -> new IllegalStateException("The table " + name + " is not found"));
      tables.put(name, table);
    }
    return table;
  }

  Reading plan(ScanRequest request) throws IOException {
    RecordingContext scanContext = newScanContext();
    return new Reading(
        connector, table(request.table()).scan(request, scanContext), request, scanContext);
  }

  RecordingContext newScanContext() {
    RecordingContext scanContext = new RecordingContext(context.settings());
    scanContexts.add(scanContext);
    return scanContext;
  }

  /** Stages rows through a writer, and gives its fragment. */
  byte[] stage(Write write, List<Column> columns, List<? extends List<?>> rows) throws IOException {
    try (Writer writer = openWriter(connector, write)) {
      writer.append(Bag.batch(columns, rows));
      return writer.finish();
    }
  }

  Writer openWriter(Connector writing, Write write) throws IOException {
    return writing.openWriter(write.handle(), context);
  }

  @Override
  public void close() throws IOException {
    try (scope) {
      scanContexts.forEach(RecordingContext::closeShared);
    }
  }
}
