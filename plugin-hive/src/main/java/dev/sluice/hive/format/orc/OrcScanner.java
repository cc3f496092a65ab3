package dev.sluice.hive.format.orc;

import dev.sluice.hive.format.RowColumns;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.FileOpener;
import dev.sluice.hive.format.read.FileRead;
import dev.sluice.hive.format.read.FormatCounters;
import dev.sluice.hive.format.read.ReadPlan;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.OrcIndex;
import org.apache.orc.impl.ReaderImpl;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.reader.ReaderEncryption;
import org.apache.orc.impl.reader.StripePlanner;
import org.apache.orc.impl.reader.tree.TypeReader.ReadPhase;
import org.jspecify.annotations.Nullable;

/**
 * Reads the stripes that start in a split. A stripe's data is fetched when a column is first
 * loaded.
 */
public final class OrcScanner implements Scanner, Batch {
  private static final int BATCH_ROWS = 4096;
  private static final int BATCH_BYTES = 2 << 20;

  private final ReadPlan plan;
  private final FileRead file;
  private final OrcBytes bytes;
  private final OrcFooter footer;
  private final OrcLayout layout;
  private final OrcSkipping skipping;
  private final StripePlanner planner;
  private final @Nullable StripeColumn[] columns;
  private final int stride;
  private @Nullable List<OrcProto.StripeStatistics> statistics;

  private int stripe = -1;
  private long rowsBeforeStripe;
  private long stripeRows;
  private boolean parsed;
  private boolean fetched;
  private @Nullable OrcIndex index;
  private boolean @Nullable [] wantedGroups;
  private int batchRows;
  private long firstRow;
  private int rowCount;

  private OrcScanner(ReadPlan plan, FileRead file, OrcBytes bytes) throws IOException {
    this.plan = plan;
    this.file = file;
    this.bytes = bytes;
    footer = new OrcFooter(bytes);
    layout = new OrcLayout(plan, footer);
    skipping = new OrcSkipping(plan, file, footer, layout);
    planner =
        new StripePlanner(
            footer.schema(),
            new ReaderEncryption(),
            bytes,
            footer.writerVersion(),
            true,
            Integer.MAX_VALUE - 1024) {
          @Override
          public @Nullable InStream getStream(StreamName name) throws IOException {
            InStream stream = super.getStream(name);
            if (stream == null) {
              return null;
            }
            bytes.chargeStream(name);
            return new StrictStream(name, stream);
          }
        };
    columns = new StripeColumn[plan.columns().size()];
    stride = footer.proto().getRowIndexStride();
  }

  /** Opens the ORC files of a plan. */
  public static FileOpener opener(ReadPlan plan) {
    return file -> {
      OrcBytes bytes = new OrcBytes(file);
      try {
        return new OrcScanner(plan, file, bytes);
      } catch (IOException | RuntimeException e) {
        bytes.close();
        throw e;
      }
    };
  }

  @Override
  public Optional<Batch> next() throws IOException {
    firstRow += rowCount;
    if (firstRow >= stripeRows && !nextStripe()) {
      return Optional.empty();
    }
    long end = stripeRows;
    if (wantedGroups != null) {
      while (firstRow < stripeRows && !wantedGroups[(int) (firstRow / stride)]) {
        firstRow = Math.min(stripeRows, firstRow + stride);
      }
      end = Math.min(stripeRows, (firstRow / stride + 1) * stride);
    }
    rowCount = (int) Math.min(batchRows, end - firstRow);
    return Optional.of(this);
  }

  @Override
  public int rowCount() {
    return rowCount;
  }

  @Override
  public Vector load(int column, Selection rows) throws IOException {
    Column wanted = plan.columns().get(column);
    OrcBinding binding = layout.binding(column);
    if (wanted.equals(RowColumns.POSITION)) {
      long[] positions = new long[rows.size()];
      Arrays.setAll(positions, i -> rowsBeforeStripe + firstRow + rows.row(i));
      return new LongVector(wanted.type(), positions.length, positions, null);
    } else if (binding == null || rows.size() == 0) {
      return ConstantVector.of(wanted.type(), null, rows.size());
    }
    StripeColumn reader = columns[column];
    if (reader == null) {
      fetch();
      reader = new StripeColumn(binding, planner, layout.context(), bytes);
      columns[column] = reader;
    }
    if (index != null) {
      reader.seek(index, (int) (firstRow / stride), firstRow - firstRow % stride);
    }
    return reader.read(firstRow, rows);
  }

  @Override
  public void close() {
    bytes.close();
  }

  /** Moves to the split's next stripe. If no row of it may pass, that leaves no rows to read. */
  private boolean nextStripe() throws IOException {
    OrcProto.StripeInformation next;
    do {
      rowsBeforeStripe += stripeRows;
      if (++stripe >= footer.proto().getStripesCount()) {
        return false;
      }
      next = footer.proto().getStripes(stripe);
      stripeRows = next.getNumberOfRows();
      BadFile.check(
          stripeRows >= 0 && next.getOffset() >= 0 && next.getOffset() < file.length(),
          "a stripe lies outside it");
    } while (next.getOffset() < file.start() || next.getOffset() >= file.end() || stripeRows == 0);
    planner.clearStreams();
    Arrays.fill(columns, null);
    parsed = false;
    fetched = false;
    index = null;
    wantedGroups = null;
    firstRow = 0;
    batchRows =
        columns.length == 0
            ? Integer.MAX_VALUE
            : (int)
                Math.max(
                    1, Math.min(BATCH_ROWS, BATCH_BYTES / (1 + next.getDataLength() / stripeRows)));
    List<Predicate> filters = plan.filters();
    if (!filters.isEmpty() && !(stripeMayMatch(filters) && pickGroups(filters))) {
      plan.context().count(FormatCounters.ROW_GROUPS_SKIPPED, 1);
      firstRow = stripeRows;
    }
    return true;
  }

  private boolean stripeMayMatch(List<Predicate> filters) throws IOException {
    if (statistics == null) {
      statistics = footer.stripeStatistics(bytes);
    }
    List<OrcProto.ColumnStatistics> known =
        statistics.size() == footer.proto().getStripesCount()
            ? statistics.get(stripe).getColStatsList()
            : List.of();
    return skipping.mayMatch(
        filters,
        id -> id < known.size() ? known.get(id) : OrcProto.ColumnStatistics.getDefaultInstance());
  }

  /** Marks the row groups that may pass, if the stripe has an index. False if none may. */
  private boolean pickGroups(List<Predicate> filters) throws IOException {
    if (stride <= 0 || footer.proto().getStripes(stripe).getIndexLength() == 0) {
      return true;
    }
    parse();
    OrcIndex read = planner.readRowIndex(skipping.columnsOf(filters), null);
    long groupCount = (stripeRows + stride - 1) / stride;
    for (int id = 1; id < layout.included().length; id++) {
      OrcProto.RowIndex entries = read.getRowGroupIndex()[id];
      if (layout.included()[id] && (entries == null || entries.getEntryCount() != groupCount)) {
        return true;
      }
    }
    boolean[] wanted = new boolean[Math.toIntExact(groupCount)];
    long skipped = 0;
    for (int group = 0; group < wanted.length; group++) {
      wanted[group] = skipping.mayMatch(filters, planner, read, group);
      skipped += wanted[group] ? 0 : Math.min(stride, stripeRows - (long) group * stride);
    }
    if (skipped > 0 && skipped < stripeRows) {
      plan.context().count(FormatCounters.ROWS_PAGE_INDEX_FILTERED, skipped);
      wantedGroups = wanted;
    }
    index = read;
    return skipped < stripeRows;
  }

  private void parse() throws IOException {
    if (!parsed) {
      parsed = true;
      planner.parseStripe(
          new ReaderImpl.StripeInformationImpl(footer.proto().getStripes(stripe), stripe, 0, null),
          layout.included());
    }
  }

  private void fetch() throws IOException {
    if (!fetched) {
      fetched = true;
      parse();
      planner.readData(index, wantedGroups, false, ReadPhase.ALL);
    }
  }
}
