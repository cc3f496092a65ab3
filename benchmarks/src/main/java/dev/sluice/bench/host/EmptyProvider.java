package dev.sluice.bench.host;

import dev.sluice.spi.Connector;
import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.context.ConnectorContext;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.scan.SplitSource;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** A plugin in which every table has one split, whose scanner finds no rows. */
public final class EmptyProvider implements ConnectorProvider {
  /** Public for {@link ServiceLoader}. */
  public EmptyProvider() {}

  @Override
  public String name() {
    return "empty";
  }

  @Override
  public Connector create(ConnectorContext context) {
    return new EmptyConnector();
  }

  private static final class EmptyConnector implements Connector, StatementScope {
    @Override
    public StatementScope begin(StatementContext context) {
      return this;
    }

    @Override
    public List<String> schemas() {
      return List.of("bench");
    }

    @Override
    public List<String> tables(String schema) {
      return List.of("t");
    }

    @Override
    public Optional<Table> table(TableName name) {
      List<Column> columns =
          List.of(new Column("id", Type.BIGINT), new Column("name", Type.STRING));
      return Optional.of(new EmptyTable(TableDefinition.of(name, columns)));
    }

    @Override
    public Split decodeSplit(byte[] bytes) {
      return () -> bytes;
    }

    @Override
    public Scanner open(Split split, ScanRequest request, ScanContext context) {
      return Optional::empty;
    }

    @Override
    public void close() {}
  }

  private record EmptyTable(TableDefinition definition) implements Table {
    @Override
    public Scan scan(ScanRequest request, ScanContext context) {
      return () -> SplitSource.of(List.<Split>of(() -> new byte[0]));
    }
  }
}
