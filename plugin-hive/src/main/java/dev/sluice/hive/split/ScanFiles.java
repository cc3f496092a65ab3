package dev.sluice.hive.split;

import dev.sluice.hive.acid.AcidListing;
import dev.sluice.hive.acid.Snapshots;
import dev.sluice.hive.files.Stores;
import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.metastore.PartitionInfo;
import dev.sluice.hive.metastore.StorageInfo;
import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.hive.partition.PartitionFilter;
import dev.sluice.hive.partition.PartitionSearch;
import dev.sluice.hive.partition.PartitionValues;
import dev.sluice.hive.table.FileLayout;
import dev.sluice.hive.table.KnownTable;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the files of one scan. Safe for any thread. */
final class ScanFiles {
  private final KnownTable table;
  private final TableInfo info;
  private final ScanRequest request;
  private final PartitionFilter planned;
  private final Metastore metastore;
  private final Stores stores;
  private final Snapshots snapshots;
  private final ScanContext context;
  private final Map<StorageInfo, FileLayout> layouts = new ConcurrentHashMap<>();
  private final Set<String> warnedOf = ConcurrentHashMap.newKeySet();

  ScanFiles(
      KnownTable table,
      ScanRequest request,
      Metastore metastore,
      Stores stores,
      Snapshots snapshots,
      ScanContext context) {
    this.table = table;
    this.info = table.info();
    this.request = request;
    this.planned = new PartitionFilter(info.partitionColumns(), request.conjuncts());
    this.metastore = metastore;
    this.stores = stores;
    this.snapshots = snapshots;
    this.context = context;
  }

  /** The filter of the request's own conjuncts. */
  PartitionFilter planned() {
    return planned;
  }

  PartitionSearch search() {
    return new PartitionSearch(
        info, metastore, this::filter, request.limit() != ScanRequest.NO_LIMIT);
  }

  /** The files of an unpartitioned table. */
  FileSource inTable() {
    return in(List.of(table.files().whole()));
  }

  /**
   * The files of some partitions. One that a runtime filter rules out by its turn is not listed.
   */
  FileSource in(List<PartitionInfo> partitions) {
    Iterator<PartitionInfo> rest = partitions.iterator();
    return new FileSource() {
      private FileSource current = Optional::empty;

      @Override
      public Optional<TableFile> next() throws IOException {
        Optional<TableFile> file = current.next();
        while (file.isEmpty() && rest.hasNext()) {
          current.close();
          current = open(rest.next());
          file = current.next();
        }
        return file;
      }

      @Override
      public void report() {
        current.report();
      }

      @Override
      public void close() throws IOException {
        current.close();
      }
    };
  }

  /** Every file of the scan. */
  List<TableFile> all() throws IOException {
    List<TableFile> files = new ArrayList<>();
    if (!info.isPartitioned()) {
      drain(inTable(), files, Integer.MAX_VALUE);
      return files;
    }
    PartitionSearch search = search();
    for (List<PartitionInfo> some = search.next(); !some.isEmpty(); some = search.next()) {
      drain(in(some), files, Integer.MAX_VALUE);
    }
    return files;
  }

  /** Moves up to {@code most} files into a list, and closes their source. */
  static void drain(FileSource source, List<TableFile> into, int most) throws IOException {
    try (source) {
      for (int taken = 0; taken < most; taken++) {
        Optional<TableFile> file = source.next();
        if (file.isEmpty()) {
          return;
        }
        into.add(file.get());
      }
    }
  }

  void warnOfNoPartitions() {
    if (!info.ownsFiles()) {
      warnOnce(
          "partitions",
          "Table %s has no partitions in the metastore, so it has no rows. MSCK REPAIR TABLE adds those in its directory."
              .formatted(info.name()));
    }
  }

  private PartitionFilter filter() {
    // A sample is drawn from all files, so it must not depend on when a runtime filter arrives.
    return request.sample().isEmpty() ? planned.and(context.runtimeFilters()) : planned;
  }

  private FileSource open(PartitionInfo partition) throws IOException {
    if (info.isPartitioned() && !filter().keeps(partition.values())) {
      return Optional::empty;
    }
    checkValues(partition);
    SplitPartition shared =
        new SplitPartition(layout(partition), info.partitionColumns(), partition.values());
    if (!info.isTransactional()) {
      return new DirectoryFiles(
          stores, partition.location(), shared, context, message -> warnOnce("directory", message));
    }
    List<TableFile> files = new ArrayList<>();
    new AcidListing(info, snapshots, metastore, stores, context)
        .list(
            partition.location(),
            shared.layout(),
            (entry, acid) -> files.add(new TableFile(entry, shared, acid)));
    return FileSource.of(files);
  }

  private FileLayout layout(PartitionInfo partition) {
    StorageInfo storage = partition.storage();
    if (storage.equals(info.storage())) {
      return table.files().layout();
    }
    FileLayout layout = layouts.computeIfAbsent(storage, key -> FileLayout.of(info, key));
    List<String> own = storage.columns().stream().map(Column::name).toList();
    for (int i = 0; layout.isPositional() && i < layout.columns().size(); i++) {
      String name = layout.columns().get(i).name();
      if (!own.get(i).equals(name) && own.contains(name)) {
        warnOnce(
            "order",
            "Partition %s has column %s in another place than table %s has. As in Hive, text is read by position."
                .formatted(partition.name(info), name, info.name()));
      }
    }
    return layout;
  }

  private void checkValues(PartitionInfo partition) {
    for (int i = 0; i < info.partitionColumns().size(); i++) {
      Column key = info.partitionColumns().get(i);
      if (!PartitionValues.isValid(key.type(), partition.values().get(i))) {
        warnOnce(
            "value",
            "Partition %s of %s has no %s for column %s, which therefore reads as NULL."
                .formatted(partition.name(info), info.name(), key.type(), key.name()));
      }
    }
  }

  private void warnOnce(String kind, String message) {
    if (warnedOf.add(kind)) {
      context.warn(message);
    }
  }
}
