package dev.sluice.hive.format;

import dev.sluice.hive.format.orc.OrcFormatWriter;
import dev.sluice.hive.format.parquet.write.ParquetFormatWriter;
import dev.sluice.hive.format.text.TextFormatWriter;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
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
    checkWritable(format, columns);
    return switch (format.kind()) {
      case PARQUET -> new ParquetFormatWriter(format, columns, out, memory);
      case ORC, ORC_ACID -> new OrcFormatWriter(format, columns, out, memory);
      case TEXT, CSV, JSON -> new TextFormatWriter(format, columns, out, memory);
    };
  }

  /** Refuses columns that the format cannot hold. */
  static void checkWritable(FileFormat format, List<Column> columns) {
    if (format.kind() == FileFormat.Kind.ORC_ACID) {
      throw SluiceException.unsupported("writing to transactional tables");
    }
    columns.forEach(column -> checkSupported(column, column.type()));
    if (format.isText()) {
      TextFormatWriter.check(format, columns);
    }
  }

  private static void checkSupported(Column column, Type type) {
    if (type.kind() == Type.Kind.UNSUPPORTED) {
      throw new SluiceException(
          SluiceException.Kind.UNSUPPORTED,
          "Column "
              + column.name()
              + " is "
              + column.type()
              + ", which cannot be written. Write to this table with Hive.");
    }
    type.fields().forEach(field -> checkSupported(column, field.type()));
  }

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
