package dev.sluice.hive.format;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.List;

/** What a Parquet or ORC file says of itself. The caller closes the file. */
public final class FileSchemas {
  private FileSchemas() {}

  /** The file's columns. */
  public static List<Column> columns(FileFormat format, DataFile file) throws IOException {
    throw SluiceException.unsupported("reading files");
  }

  /** The number of rows in the file. */
  public static long rowCount(FileFormat format, DataFile file) throws IOException {
    throw SluiceException.unsupported("reading files");
  }
}
