package dev.sluice.hive.split;

import dev.sluice.hive.acid.Snapshots;
import dev.sluice.hive.files.Stores;
import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.table.KnownTable;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Sample;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.SplitSource;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A planned read of a Hive table. Making and describing it touch neither metastore nor files. */
public final class HiveScan implements Scan {
  private static final int DEFAULT_BATCH_HINT = 128;

  private final KnownTable table;
  private final @Nullable Sample sample;
  private final Metastore metastore;
  private final Stores stores;
  private final ScanContext context;
  private final ScanFiles files;
  private final Location directory;

  /**
   * Plans a read.
   *
   * @throws SluiceException naming the reason, if the table cannot be read
   */
  public HiveScan(
      KnownTable table,
      ScanRequest request,
      Metastore metastore,
      Stores stores,
      Snapshots snapshots,
      ScanContext context) {
    this.table = table;
    this.directory = table.files().whole().location();
    this.sample = request.sample().orElse(null);
    this.metastore = metastore;
    this.stores = stores;
    this.context = context;
    this.files = new ScanFiles(table, request, metastore, stores, snapshots, context);
  }

  @Override
  public SplitSource splits() throws IOException {
    return splits(DEFAULT_BATCH_HINT);
  }

  @Override
  public SplitSource splits(int batchHint) throws IOException {
    SplitRules rules =
        new SplitRules(context.settings().get(SplitRules.FILE_SPLIT_SIZE), context.parallelism());
    if (sample != null) {
      List<TableFile> chosen = FileSample.choose(files.all(), sample, rowCounts());
      return new FileSplits(FileSource.of(chosen), rules, batchHint);
    }
    return table.info().isPartitioned()
        ? new PartitionSplits(files, rules, batchHint)
        : new FileSplits(files.inTable(), rules, batchHint);
  }

  @Override
  public boolean guarantees(Predicate conjunct) {
    return files.planned().decides(conjunct);
  }

  @Override
  public boolean appliesSample() {
    return true;
  }

  /**
   * A sample needs every file first. A transactional table is listed at once so that it stays close
   * to its snapshot, before Hive's cleaner removes directories that the snapshot needs.
   */
  @Override
  public boolean streamsSplits() {
    return sample == null && !table.info().isTransactional();
  }

  @Override
  public Locality locality() {
    return directory.isLocal() ? Locality.FILES : Locality.REMOTE;
  }

  @Override
  public Optional<Estimate> estimate() throws IOException {
    Estimate whole = SizeEstimate.of(table.info(), files, metastore, rowCounts());
    return Optional.of(sample == null ? whole : FileSample.scale(whole, sample));
  }

  @Override
  public List<String> describe() {
    List<String> lines = new ArrayList<>();
    lines.add("Format: " + table.files().layout().format().kind());
    lines.add("Location: " + directory);
    if (!files.planned().conjuncts().isEmpty()) {
      lines.add(
          files.planned().conjuncts().stream()
              .map(Object::toString)
              .collect(Collectors.joining(" AND ", "Partition filter: ", "")));
    }
    if (table.info().isTransactional()) {
      lines.add("Transactional: " + (table.info().isInsertOnly() ? "insert-only" : "full ACID"));
    }
    return lines;
  }

  private RowCounts rowCounts() {
    return new RowCounts(table.info().name(), stores, context);
  }
}
