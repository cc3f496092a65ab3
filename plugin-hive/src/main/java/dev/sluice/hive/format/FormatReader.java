package dev.sluice.hive.format;

import dev.sluice.hive.format.orc.OrcScanner;
import dev.sluice.hive.format.parquet.ParquetOpener;
import dev.sluice.hive.format.read.Buffers;
import dev.sluice.hive.format.read.FileOpener;
import dev.sluice.hive.format.read.FileRead;
import dev.sluice.hive.format.read.FileScanner;
import dev.sluice.hive.format.read.ReadPlan;
import dev.sluice.hive.format.text.TextOpener;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Opens the files of one scan that share a format and a column list. Safe for any thread. */
public final class FormatReader {
  private final ReadPlan plan;
  private final FileOpener opener;

  /**
   * Prepares a scan. Keep the reader for all of its files, as it remembers their schemas.
   *
   * @param dataColumns the columns that the table or partition declares for its files, in order
   * @param columns the columns of each batch, found among the data columns by name
   * @param conjuncts conditions by which rows may be skipped
   */
  public FormatReader(
      FileFormat format,
      List<Column> dataColumns,
      List<Column> columns,
      List<Predicate> conjuncts,
      ScanContext context) {
    this(new ReadPlan(format, dataColumns, columns, conjuncts, context, ScanRequest.NO_LIMIT));
  }

  private FormatReader(ReadPlan plan) {
    this.plan = plan;
    opener =
        switch (plan.format().kind()) {
          case PARQUET -> new ParquetOpener(plan);
          case ORC, ORC_ACID -> OrcScanner.opener(plan);
          case TEXT, CSV, JSON -> new TextOpener(plan);
        };
  }

  /** This reader for a scan that needs only some rows, which makes its first reads small. */
  public FormatReader withLimit(long rows) {
    return new FormatReader(plan.withLimit(rows));
  }

  /**
   * Reads the row groups, stripes or lines that start in a byte range of a file. The scanner closes
   * the file, and so does a failure to open it.
   *
   * @param constants a vector of one row for each column that is not a data column, by name. A
   *     column that is in neither is NULL
   */
  public Scanner open(DataFile file, long start, long length, Map<String, Vector> constants)
      throws IOException {
    Buffers buffers =
        new Buffers(() -> plan.context().memory(plan.format().kind().title() + " reader"));
    return FileScanner.open(plan, new FileRead(file, start, length, constants, buffers), opener);
  }
}
