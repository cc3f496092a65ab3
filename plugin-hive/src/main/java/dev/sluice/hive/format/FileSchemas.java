package dev.sluice.hive.format;

import dev.sluice.hive.format.orc.OrcFooter;
import dev.sluice.hive.format.parquet.Footer;
import dev.sluice.hive.format.read.FileRead;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.List;

/** What a Parquet or ORC file says of itself. The caller closes the file. */
public final class FileSchemas {
  private FileSchemas() {}

  /** The file's columns, with names in lower case. */
  public static List<Column> columns(FileFormat format, DataFile file) throws IOException {
    FileRead read = open(format, file);
    try {
      return format.kind() == FileFormat.Kind.PARQUET
          ? Footer.columns(read)
          : OrcFooter.columns(read);
    } catch (IOException | RuntimeException e) {
      throw read.explain(format, e);
    }
  }

  /** The number of rows in the file. */
  public static long rowCount(FileFormat format, DataFile file) throws IOException {
    FileRead read = open(format, file);
    try {
      return format.kind() == FileFormat.Kind.PARQUET
          ? Footer.rowCount(read)
          : OrcFooter.rowCount(read);
    } catch (IOException | RuntimeException e) {
      throw read.explain(format, e);
    }
  }

  private static FileRead open(FileFormat format, DataFile file) {
    if (format.isText()) {
      throw SluiceException.userError(
          "Text files do not describe their columns. List the columns in CREATE TABLE.");
    }
    return FileRead.whole(file);
  }
}
