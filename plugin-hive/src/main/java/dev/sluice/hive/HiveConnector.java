package dev.sluice.hive;

import dev.sluice.hive.files.Stores;
import dev.sluice.hive.metastore.MetastoreService;
import dev.sluice.hive.read.SplitOpener;
import dev.sluice.hive.split.HiveSplit;
import dev.sluice.hive.split.SplitCodec;
import dev.sluice.hive.table.TableCache;
import dev.sluice.hive.write.StagingWriter;
import dev.sluice.hive.write.WriteHandle;
import dev.sluice.spi.Connector;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.write.Writer;
import java.io.IOException;

/** One Hive catalog. */
record HiveConnector(MetastoreService metastore, Stores stores, TableCache tables)
    implements Connector {
  @Override
  public StatementScope begin(StatementContext context) {
    return new HiveScope(this, context);
  }

  @Override
  public Split decodeSplit(byte[] bytes) {
    return SplitCodec.decode(bytes);
  }

  @Override
  public Scanner open(Split split, ScanRequest request, ScanContext context) throws IOException {
    return context
        .shared(SplitOpener.class, () -> new SplitOpener(stores, request, context))
        .open((HiveSplit) split);
  }

  @Override
  public Writer openWriter(byte[] handle, StatementContext context) {
    return new StagingWriter(WriteHandle.decode(handle), stores, context);
  }

  @Override
  public void close() throws IOException {
    try (stores) {
      metastore.close();
    }
  }
}
