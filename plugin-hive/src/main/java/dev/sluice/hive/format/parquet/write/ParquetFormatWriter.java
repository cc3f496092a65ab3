package dev.sluice.hive.format.parquet.write;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.FormatWriter;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.type.Column;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes a Parquet file with version 1 pages, which every reader knows, and a page index. */
public final class ParquetFormatWriter implements FormatWriter {
  private static final long ROW_GROUP_BYTES = 64 << 20;
  private static final int ROW_GROUP_ROWS = 1 << 20;
  private static final int ROWS_BETWEEN_CHECKS = 1024;

  private final List<Column> columns;
  private final MessageType schema;
  private final PageCompressor compressor;
  private final ParquetProperties properties;
  private final List<String> bloomColumns;
  private final long rowGroupBytes;
  private final CountingStream out;
  private final MemoryAccount memory;
  private final ParquetFileWriter file;
  private @Nullable RowGroup group;

  public ParquetFormatWriter(
      FileFormat format, List<Column> columns, OutputStream stream, MemoryAccount memory)
      throws IOException {
    this.columns = columns;
    this.memory = memory;
    schema = WrittenSchema.of(columns);
    compressor = PageCompressor.of(format);
    rowGroupBytes = format.number("parquet.block.size", ROW_GROUP_BYTES);
    properties =
        ParquetProperties.builder()
            .withPageWriteChecksumEnabled(
                !"false".equals(format.properties().get("parquet.page.write-checksum.enabled")))
            .withSizeStatisticsEnabled(false)
            .build();
    bloomColumns =
        Stream.of(
                format.properties().getOrDefault("parquet.bloom.filter.columns", "").split(",", -1))
            .map(column -> column.strip().toLowerCase(Locale.ROOT))
            .toList();
    out = new CountingStream(stream);
    file =
        new ParquetFileWriter(
            out, schema, ParquetFileWriter.Mode.CREATE, rowGroupBytes, 0, null, properties);
    file.start();
  }

  @Override
  public void append(LoadedBatch batch) throws IOException {
    for (int row = 0; row < batch.rowCount(); ) {
      RowGroup open = group == null ? new RowGroup() : group;
      group = open;
      row = open.write(batch, row);
      if (open.isFull()) {
        flush();
      }
    }
    memory.set(group == null ? 0 : group.sum(ChunkWriter::retainedBytes));
  }

  @Override
  public long writtenBytes() {
    return out.getPos() + (group == null ? 0 : group.sum(ChunkWriter::bufferedBytes));
  }

  @Override
  public void finish() throws IOException {
    flush();
    // Without this note, Hive reads dates before 1582 on the Julian calendar.
    file.end(Map.of("writer.date.proleptic", "true"));
  }

  @Override
  public void close() throws IOException {
    group = null;
    memory.close();
    out.close();
  }

  private void flush() throws IOException {
    if (group != null) {
      file.startBlock(group.rows);
      for (ChunkWriter chunk : group.chunks) {
        chunk.finish();
      }
      group.pages.flushToFileWriter(file);
      file.endBlock();
      group = null;
    }
  }

  /** The encoded pages of the rows that are not yet in the file. */
  private final class RowGroup {
    final ColumnChunkPageWriteStore pages =
        new ColumnChunkPageWriteStore(
            compressor,
            schema,
            HeapByteBufferAllocator.getInstance(),
            properties.getColumnIndexTruncateLength(),
            properties.getPageWriteChecksumEnabled());
    final List<ChunkWriter> chunks = new ArrayList<>();
    final Shredder[] shredders;
    int rows;

    RowGroup() {
      for (ColumnDescriptor leaf : schema.getColumns()) {
        chunks.add(
            new ChunkWriter(leaf, pages, bloomColumns.contains(String.join(".", leaf.getPath()))));
      }
      Iterator<ChunkWriter> leaves = chunks.iterator();
      shredders =
          columns.stream().map(column -> new Shredder(column, leaves)).toArray(Shredder[]::new);
    }

    /** Writes rows until the batch ends or the group is full, and returns the next row. */
    int write(LoadedBatch batch, int from) throws IOException {
      for (int i = 0; i < shredders.length; i++) {
        shredders[i].use(batch.column(i));
      }
      int row = from;
      do {
        int count =
            Math.min(batch.rowCount() - row, ROWS_BETWEEN_CHECKS - rows % ROWS_BETWEEN_CHECKS);
        Slots slots = Slots.range(row, row + count);
        for (Shredder shredder : shredders) {
          shredder.write(slots);
        }
        row += count;
        rows += count;
      } while (row < batch.rowCount() && !isFull());
      return row;
    }

    boolean isFull() {
      return rows >= ROW_GROUP_ROWS || sum(ChunkWriter::bufferedBytes) >= rowGroupBytes;
    }

    long sum(ToLongFunction<ChunkWriter> bytes) {
      return chunks.stream().mapToLong(bytes).sum();
    }
  }

  /** A stream as the file that Parquet's writer asks for. It closes the stream once. */
  private static final class CountingStream extends PositionOutputStream implements OutputFile {
    private final OutputStream out;
    private long position;
    private boolean closed;

    CountingStream(OutputStream out) {
      this.out = new BufferedOutputStream(out);
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      position += length;
    }

    @Override
    public void close() throws IOException {
      if (!closed) {
        closed = true;
        out.close();
      }
    }

    @Override
    public PositionOutputStream create(long blockSizeHint) {
      return this;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSizeHint) {
      return this;
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
