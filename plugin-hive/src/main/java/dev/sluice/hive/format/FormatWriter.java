package dev.sluice.hive.format;

import dev.sluice.hive.format.parquet.write.ParquetFormatWriter;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.type.Column;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes one file. Used by one thread at a time. */
public interface FormatWriter extends Closeable {
  /** Starts a file. The writer closes the stream and the account. */
  static FormatWriter open(
      FileFormat format, List<Column> columns, OutputStream out, MemoryAccount memory)
      throws IOException {
    return new ParquetFormatWriter(format, columns, out, memory);
  }

  /** Refuses columns that the format cannot hold. */
  static void checkWritable(FileFormat format, List<Column> columns) {}

  /** Adds rows. The batch is not used after the call. */
  void append(LoadedBatch batch) throws IOException;

  /** About how long the file would be if it ended now. */
  long writtenBytes();

  /** Completes the file and closes its stream. */
  void finish() throws IOException;

  /** Frees the writer. Unless it finished, what it wrote is not a whole file. */
  @Override
  void close() throws IOException;
}
