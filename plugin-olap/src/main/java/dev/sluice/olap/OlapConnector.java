package dev.sluice.olap;

import dev.sluice.olap.catalog.Catalog;
import dev.sluice.olap.index.IndexEvaluator;
import dev.sluice.olap.maintenance.Housekeeper;
import dev.sluice.olap.scan.OlapScanner;
import dev.sluice.olap.scan.OlapSplit;
import dev.sluice.olap.write.OlapWriter;
import dev.sluice.olap.write.WriteHandle;
import dev.sluice.spi.Connector;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.ConnectorContext;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.write.Writer;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/** One open OLAP catalog. */
final class OlapConnector implements Connector {
  private static final int HEAP_SHARE = 16;
  private static final long MAX_WRITE_BUFFER = 256 << 20;

  private final Catalog catalog;
  private final Housekeeper housekeeper;
  private final IndexEvaluator indexes = new IndexEvaluator();
  private final AtomicBoolean begun = new AtomicBoolean();
  private final long writeBuffer;

  OlapConnector(ConnectorContext context) {
    PropertyValues properties = context.properties();
    Location directory = Location.parse(properties.get(OlapProvider.DATA_DIR));
    if (!directory.isLocal()) {
      throw SluiceException.userError(
          "olap.data.dir is "
              + directory
              + ", but commits need a local disk. Give it a path, and put the S3 location in olap.remote.uri.");
    }
    writeBuffer =
        Math.min(
            MAX_WRITE_BUFFER,
            properties
                .find(OlapProvider.WRITE_BUFFER)
                .orElse(Runtime.getRuntime().maxMemory() / HEAP_SHARE));
    catalog =
        new Catalog(
            directory.toPath(),
            properties,
            Duration.ofMillis(properties.get(OlapProvider.COMMIT_WAIT)));
    housekeeper = new Housekeeper(catalog, context.catalog(), writeBuffer);
  }

  @Override
  public StatementScope begin(StatementContext context) {
    if (!begun.get() && !begun.getAndSet(true)) {
      housekeeper.sweepUnlisted();
    }
    return new OlapScope(catalog, housekeeper, writeBuffer, context);
  }

  @Override
  public Split decodeSplit(byte[] bytes) {
    return OlapSplit.decode(bytes);
  }

  @Override
  public Scanner open(Split split, ScanRequest request, ScanContext context) {
    return new OlapScanner((OlapSplit) split, request, context, catalog.segments(), indexes);
  }

  @Override
  public Writer openWriter(byte[] handle, StatementContext context) {
    return new OlapWriter(
        WriteHandle.decode(handle),
        catalog.segments(),
        writeBuffer,
        housekeeper.flushThreads(),
        context);
  }

  @Override
  public void close() throws IOException {
    try (catalog) {
      housekeeper.close();
    }
  }
}
