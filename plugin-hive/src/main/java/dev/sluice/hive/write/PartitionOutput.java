package dev.sluice.hive.write;

import dev.sluice.hive.format.FormatWriter;
import dev.sluice.hive.table.FileLayout;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.storage.FileStore;
import dev.sluice.storage.OutputFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The rows that one writer has for one partition: first held in memory, then in a file. */
final class PartitionOutput implements Closeable {
  private static final long FILE_BYTES = 512L << 20;

  private final WriteHandle handle;
  private final FileStore store;
  private final StatementContext context;
  private final List<String> values;
  private final List<StagedFile> finished;
  private List<VectorBuilder> held = List.of();
  private @Nullable Open open;
  private long bufferedBytes;

  /** Adds each file that it completes to {@code finished}. */
  PartitionOutput(
      WriteHandle handle,
      FileStore store,
      StatementContext context,
      List<String> values,
      List<StagedFile> finished) {
    this.handle = handle;
    this.store = store;
    this.context = context;
    this.values = values;
    this.finished = finished;
  }

  boolean isOpen() {
    return open != null;
  }

  /** The memory that the open file's writer holds. */
  long bufferedBytes() {
    return bufferedBytes;
  }

  long heldBytes() {
    long bytes = 0;
    for (VectorBuilder column : held) {
      bytes += column.retainedBytes();
    }
    return bytes;
  }

  /** Keeps a copy of some rows in memory. */
  void hold(LoadedBatch batch) {
    if (held.isEmpty()) {
      held =
          batch.columns().stream()
              .map(column -> VectorBuilder.of(column.type(), batch.rowCount()))
              .toList();
    }
    for (int i = 0; i < held.size(); i++) {
      held.get(i).appendAll(batch.column(i));
    }
  }

  /** Writes the rows that are held, to a file that stays open. */
  void flush() throws IOException {
    if (!held.isEmpty()) {
      LoadedBatch batch =
          new LoadedBatch(held.get(0).size(), held.stream().map(VectorBuilder::build).toList());
      held = List.of();
      write(batch);
    }
  }

  void write(LoadedBatch batch) throws IOException {
    if (open == null) {
      open = start();
    }
    open.writer().append(batch);
    if (open.writer().writtenBytes() >= FILE_BYTES) {
      finishFile();
    }
  }

  void finishFile() throws IOException {
    if (open != null) {
      open.writer().finish();
      open.file().commit();
      finished.add(new StagedFile(open.name(), values));
      close();
    }
  }

  /** Discards the open file, unless it is finished. */
  @Override
  public void close() throws IOException {
    Open closing = open;
    open = null;
    if (closing != null) {
      try (OutputFile file = closing.file()) {
        closing.writer().close();
      }
    }
  }

  private Open start() throws IOException {
    FileLayout layout = handle.layout();
    String name = "part-" + UUID.randomUUID() + layout.format().extension();
    OutputFile file = store.create(handle.staging().child(name));
    try {
      return new Open(
          name,
          file,
          FormatWriter.open(layout.format(), layout.columns(), file.unclosable(), account()));
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private MemoryAccount account() {
    MemoryAccount account = context.memory("Hive writer");
    return new MemoryAccount() {
      @Override
      public void set(long bytes) {
        account.set(bytes);
        bufferedBytes = bytes;
      }

      @Override
      public void close() {
        account.close();
        bufferedBytes = 0;
      }
    };
  }

  private record Open(String name, OutputFile file, FormatWriter writer) {}
}
