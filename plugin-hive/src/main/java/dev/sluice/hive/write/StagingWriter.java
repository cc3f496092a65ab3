package dev.sluice.hive.write;

import dev.sluice.hive.files.Stores;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.write.ColumnLimits;
import dev.sluice.spi.write.Writer;
import dev.sluice.storage.FileStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sorts rows into their partitions' files.
 *
 * <p>An open file costs megabytes, and closing one early makes small files. So a partition's rows
 * wait in memory until there are many, or until memory runs short, and only a few files are open at
 * once. Rows in any order over thousands of partitions still give about one file each.
 */
public final class StagingWriter implements Writer {
  private static final int MAX_OPEN_FILES = 8;
  private static final long OPEN_AT_BYTES = 8 << 20;

  /**
   * The most that waiting rows may hold, and the most that open files may. A host may run a writer
   * on every core, and together they stay within a quarter of the heap.
   */
  private static final long SHARE_BYTES =
      Math.min(
          256 << 20,
          Runtime.getRuntime().maxMemory() / (8L * Runtime.getRuntime().availableProcessors()));

  private final WriteHandle handle;
  private final FileStore store;
  private final StatementContext context;
  private final MemoryAccount memory;
  private final Map<List<String>, PartitionOutput> partitions = new HashMap<>();
  private final List<PartitionOutput> open = new ArrayList<>();
  private final List<StagedFile> staged = new ArrayList<>();
  private long heldBytes;
  private boolean finished;

  public StagingWriter(WriteHandle handle, Stores stores, StatementContext context) {
    this.handle = handle;
    this.store = stores.of(handle.staging());
    this.context = context;
    this.memory = context.memory("Hive rows waiting for their partition's file");
  }

  @Override
  public void append(LoadedBatch batch) throws IOException {
    if (batch.rowCount() == 0) {
      return;
    }
    LoadedBatch data = checked(batch, handle.layout().columns());
    if (handle.keys().isEmpty()) {
      output(List.of()).write(data);
      return;
    }
    for (PartitionRows.Group group :
        PartitionRows.of(handle.keys(), checked(batch, handle.keys()))) {
      PartitionOutput output = output(group.values());
      LoadedBatch rows = group.select(data);
      if (output.isOpen()) {
        output.write(rows);
        continue;
      }
      heldBytes -= output.heldBytes();
      output.hold(rows);
      heldBytes += output.heldBytes();
      if (output.heldBytes() >= OPEN_AT_BYTES && open.size() < MAX_OPEN_FILES) {
        flush(output);
      }
    }
    if (heldBytes > SHARE_BYTES) {
      flushLargest();
    }
    while (open.size() > 1
        && open.stream().mapToLong(PartitionOutput::bufferedBytes).sum() > SHARE_BYTES) {
      open.remove(0).finishFile();
    }
    memory.set(heldBytes);
  }

  @Override
  public byte[] finish() throws IOException {
    for (PartitionOutput output : partitions.values()) {
      output.flush();
      output.finishFile();
    }
    finished = true;
    return StagedFile.encode(staged);
  }

  @Override
  public void close() throws IOException {
    try (memory;
        Undo undo = new Undo()) {
      partitions.values().forEach(undo::attempt);
      if (!finished) {
        staged.forEach(
            file -> undo.attempt(() -> store.delete(handle.staging().child(file.name()))));
      }
    }
  }

  private LoadedBatch checked(LoadedBatch batch, List<Column> columns) {
    List<Vector> vectors = new ArrayList<>();
    for (Column column : columns) {
      Vector values = batch.column(handle.input().indexOf(column.name()));
      ColumnLimits.check(column, values);
      vectors.add(values);
    }
    return new LoadedBatch(batch.rowCount(), vectors);
  }

  private PartitionOutput output(List<String> values) {
    return partitions.computeIfAbsent(
        values, unused -> new PartitionOutput(handle, store, context, values, staged));
  }

  private void flushLargest() throws IOException {
    List<PartitionOutput> largestFirst = new ArrayList<>(partitions.values());
    largestFirst.sort(Comparator.comparingLong(PartitionOutput::heldBytes).reversed());
    for (int i = 0; heldBytes > SHARE_BYTES / 2; i++) {
      flush(largestFirst.get(i));
    }
  }

  private void flush(PartitionOutput output) throws IOException {
    open.removeIf(other -> !other.isOpen());
    if (open.size() == MAX_OPEN_FILES) {
      open.remove(0).finishFile();
    }
    heldBytes -= output.heldBytes();
    output.flush();
    open.add(output);
  }
}
