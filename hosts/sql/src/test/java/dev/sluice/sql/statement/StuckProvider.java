package dev.sluice.sql.statement;

import dev.sluice.spi.Connector;
import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.context.ConnectorContext;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Vector;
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
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;

/**
 * A plugin whose table names say how it misbehaves. It meets its test through latches among the
 * system properties, since the two share only the JDK.
 */
public final class StuckProvider implements ConnectorProvider {
  static CountDownLatch latch(String name) {
    return (CountDownLatch) System.getProperties().get("stuck." + name);
  }

  @Override
  public String name() {
    return "stuck";
  }

  @Override
  public Connector create(ConnectorContext context) {
    return new Stuck();
  }

  private static void block(boolean deaf) throws IOException {
    CountDownLatch release = latch("release");
    latch("entered").countDown();
    while (release.getCount() > 0) {
      try {
        release.await();
      } catch (InterruptedException e) {
        if (!deaf) {
          throw new IOException(e);
        }
      }
    }
  }

  private static final class Stuck implements Connector, StatementScope {
    @Override
    public StatementScope begin(StatementContext context) {
      return new Stuck();
    }

    @Override
    public List<String> schemas() {
      return List.of("s");
    }

    @Override
    public List<String> tables(String schema) {
      return List.of();
    }

    @Override
    public Optional<Table> table(TableName name) throws IOException {
      switch (name.table()) {
        case "slow_lookup" -> block(false);
        case "deaf_lookup" -> block(true);
        case "broken" -> throw new OutOfMemoryError("pretended");
        default -> {}
      }
      return Optional.of(
          new Endless(TableDefinition.of(name, List.of(new Column("n", Type.BIGINT)))));
    }

    @Override
    public Split decodeSplit(byte[] bytes) {
      return () -> bytes;
    }

    @Override
    public Scanner open(Split split, ScanRequest request, ScanContext context) {
      CountDownLatch entered = latch("entered");
      CountDownLatch scannerClosed = latch("scannerClosed");
      return new Scanner() {
        @Override
        public Optional<Batch> next() throws IOException {
          entered.countDown();
          if (request.table().table().equals("deaf_scan")) {
            block(true);
          }
          Vector ones = ConstantVector.of(Type.BIGINT, 1L, 100);
          return Optional.of(
              new LoadedBatch(100, Collections.nCopies(request.columns().size(), ones)));
        }

        @Override
        public void close() {
          scannerClosed.countDown();
        }
      };
    }

    @Override
    public void close() {
      latch("scopeClosed").countDown();
    }
  }

  private record Endless(TableDefinition definition) implements Table {
    @Override
    public Scan scan(ScanRequest request, ScanContext context) {
      return () -> SplitSource.of(List.<Split>of(() -> new byte[0]));
    }
  }
}
