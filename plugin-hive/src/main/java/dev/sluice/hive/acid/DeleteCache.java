package dev.sluice.hive.acid;

import dev.sluice.hive.files.Stores;
import dev.sluice.hive.format.FormatReader;
import dev.sluice.hive.format.RowColumns;
import dev.sluice.hive.metastore.ValidIds;
import dev.sluice.hive.table.FileLayout;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.storage.FileEntry;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The deletes of the buckets that a scan read last, so that their splits load them once. Safe for
 * any thread.
 */
public final class DeleteCache implements AutoCloseable {
  private final Stores stores;
  private final ScanContext context;
  private final Map<List<FileEntry>, Bucket> recent = new LinkedHashMap<>(16, 0.75f, true);

  public DeleteCache(Stores stores, ScanContext context) {
    this.stores = stores;
    this.context = context;
  }

  public DeletedRows get(AcidFile file, FileLayout partition) throws IOException {
    if (file.deletes().isEmpty()) {
      return new DeletedRows();
    }
    Bucket bucket;
    Bucket evicted = null;
    synchronized (this) {
      bucket = recent.computeIfAbsent(file.deletes(), unused -> new Bucket());
      if (recent.size() > 2 * context.parallelism()) {
        evicted = recent.remove(recent.keySet().iterator().next());
      }
    }
    if (evicted != null) {
      evicted.release();
    }
    return bucket.load(file, partition);
  }

  @Override
  public synchronized void close() {
    recent.values().forEach(Bucket::release);
  }

  private final class Bucket {
    private final MemoryAccount memory = context.memory("ACID deletes");
    private @Nullable DeletedRows rows;
    private boolean released;

    synchronized DeletedRows load(AcidFile file, FileLayout partition) throws IOException {
      if (rows == null) {
        FileLayout layout = AcidFile.eventLayout(partition);
        FormatReader reader =
            new FormatReader(
                layout.format(), layout.columns(), RowColumns.EVENT, List.of(), context);
        DeletedRows loaded = new DeletedRows();
        for (FileEntry deletes : file.deletes()) {
          read(reader, deletes, file.window().writes(), loaded);
        }
        loaded.finish();
        rows = loaded;
      }
      return rows;
    }

    synchronized void release() {
      released = true;
      memory.close();
    }

    private void read(FormatReader reader, FileEntry file, ValidIds writes, DeletedRows into)
        throws IOException {
      try (Scanner scanner =
          reader.open(stores.open(file, context.fileCache()), 0, file.length(), Map.of())) {
        for (Optional<Batch> batch = scanner.next(); batch.isPresent(); batch = scanner.next()) {
          Events events = Events.load(batch.get(), 0);
          for (int row = 0; row < batch.get().rowCount(); row++) {
            events.check(row, Events.DELETE, file);
            if (writes.isCommitted(events.currentWrites()[row])) {
              into.add(events.originalWrites()[row], events.buckets()[row], events.rowIds()[row]);
            }
          }
          if (!released) {
            memory.set(into.retainedBytes());
          }
        }
      }
    }
  }
}
