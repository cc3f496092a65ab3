package dev.sluice.loader.guard;

import dev.sluice.spi.Connector;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.write.Writer;
import java.io.IOException;

record GuardedConnector(Guard guard, Connector connector) implements Connector {
  @Override
  public StatementScope begin(StatementContext context) {
    return new GuardedScope(guard, guard.call("Connector.begin", () -> connector.begin(context)));
  }

  @Override
  public Split decodeSplit(byte[] bytes) throws IOException {
    return new GuardedSplit(
        guard, guard.call("Connector.decodeSplit", () -> connector.decodeSplit(bytes)));
  }

  @Override
  public Scanner open(Split split, ScanRequest request, ScanContext context) throws IOException {
    Split own = split instanceof GuardedSplit guarded ? guarded.split() : split;
    return new GuardedScanner(
        guard,
        guard.call("Connector.open", () -> connector.open(own, request, context)),
        request.columns());
  }

  @Override
  public Writer openWriter(byte[] handle, StatementContext context) throws IOException {
    return new GuardedWriter(
        guard, guard.call("Connector.openWriter", () -> connector.openWriter(handle, context)));
  }

  @Override
  public void close() throws IOException {
    guard.run("Connector.close", connector::close);
  }

  @Override
  public String toString() {
    return guard.toString();
  }
}
