package dev.sluice.hive.format;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Opens the files of one scan that share a format and a column list. Safe for any thread. */
public final class FormatReader {
  public FormatReader(
      FileFormat format,
      List<Column> dataColumns,
      List<Column> columns,
      List<Predicate> conjuncts,
      ScanContext context) {}

  /** This reader for a scan that needs only some rows. */
  public FormatReader withLimit(long rows) {
    return this;
  }

  /** Reads the rows that belong to a byte range of a file. */
  public Scanner open(DataFile file, long start, long length, Map<String, Vector> constants)
      throws IOException {
    throw SluiceException.unsupported("reading files");
  }
}
