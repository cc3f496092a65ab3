package dev.sluice.hive.split;

import dev.sluice.hive.files.Stores;
import dev.sluice.hive.read.SideRead;
import dev.sluice.hive.read.SplitOpener;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.table.TableName;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Counts the rows of single files, by a scan of no columns. For most formats that is a footer. */
final class RowCounts {
  private final SplitOpener opener;

  RowCounts(TableName table, Stores stores, ScanContext context) {
    opener =
        new SplitOpener(stores, ScanRequest.of(table, List.of(), List.of()), new SideRead(context));
  }

  /** The rows that belong to a file's first bytes. Counting stops once there are enough. */
  long count(TableFile file, long bytes, long enough) throws IOException {
    long rows = 0;
    try (Scanner scanner = opener.open(new HiveSplit(file, 0, bytes))) {
      while (rows < enough) {
        Optional<Batch> batch = scanner.next();
        if (batch.isEmpty()) {
          break;
        }
        rows += batch.get().rowCount();
      }
    }
    return rows;
  }
}
