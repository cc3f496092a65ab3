package dev.sluice.hive.split;

import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.hive.partition.PartitionSearch;
import dev.sluice.hive.table.FileLayout;
import dev.sluice.spi.scan.Scan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Guesses a scan's size from a few partitions and one footer. The metastore's statistics are not
 * used, since most writers leave them stale.
 */
final class SizeEstimate {
  private static final int PARTITIONS = 8;
  private static final int FILES = 1000;

  /** How much larger than its listed part a directory is taken to be. */
  private static final int UNLISTED_FACTOR = 10;

  private static final int TEXT_PROBE_BYTES = 1 << 16;
  private static final int COMPRESSED_BYTES_PER_FIELD = 3;

  private SizeEstimate() {}

  static Scan.Estimate of(TableInfo table, ScanFiles scan, Metastore metastore, RowCounts rowCounts)
      throws IOException {
    List<FileSource> sources = new ArrayList<>();
    double scale = 1;
    if (table.isPartitioned()) {
      List<String> names = PartitionSearch.names(table, metastore, scan.planned());
      int count = Math.min(names.size(), PARTITIONS);
      List<String> spread =
          IntStream.range(0, count)
              .mapToObj(i -> names.get((int) ((long) i * names.size() / count)))
              .toList();
      metastore.partitions(table, spread).forEach(one -> sources.add(scan.in(List.of(one))));
      scale = (double) names.size() / Math.max(1, count);
    } else {
      sources.add(scan.inTable());
    }
    double bytes = 0;
    TableFile largest = null;
    for (FileSource source : sources) {
      List<TableFile> files = new ArrayList<>();
      int most = FILES / sources.size();
      ScanFiles.drain(source, files, most);
      for (TableFile file : files) {
        bytes += scale * file.entry().length() * (files.size() == most ? UNLISTED_FACTOR : 1);
        if (largest == null || file.entry().length() > largest.entry().length()) {
          largest = file;
        }
      }
    }
    double rows = largest == null ? 0 : bytes * rowsPerByte(largest, rowCounts);
    return new Scan.Estimate(Math.round(rows), Math.round(bytes));
  }

  private static double rowsPerByte(TableFile file, RowCounts rowCounts) throws IOException {
    FileLayout layout = file.partition().layout();
    long length = file.entry().length();
    boolean whole = layout.hasFooter() || length <= TEXT_PROBE_BYTES;
    if (!whole && !layout.format().isSplittable(file.entry().location().name())) {
      return 1.0 / (COMPRESSED_BYTES_PER_FIELD * Math.max(1, layout.columns().size()));
    }
    long bytes = whole ? length : TEXT_PROBE_BYTES;
    // Without its transactions and deletes, an ACID file is counted from its footer too.
    TableFile plain = new TableFile(file.entry(), file.partition(), null);
    return (double) rowCounts.count(plain, bytes, Long.MAX_VALUE) / bytes;
  }
}
