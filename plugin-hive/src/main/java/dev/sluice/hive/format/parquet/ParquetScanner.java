package dev.sluice.hive.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.sluice.hive.format.parquet.PageSkipping.Rows;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.FileRead;
import dev.sluice.hive.format.read.FormatCounters;
import dev.sluice.hive.format.read.ReadPlan;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.predicate.Statistics;
import dev.sluice.spi.scan.Scanner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Reads the row groups that start in a split. A batch is only a stretch of rows: nothing is read or
 * decoded for a column until the host loads it.
 */
final class ParquetScanner implements Scanner, Batch {

  /** The writers whose prefixes run on from page to page: parquet-mr before the release of 1.8. */
  private static final Pattern CHAINING_WRITERS =
      Pattern.compile("parquet-mr( version 1\\.([0-7]\\.|8\\.0[-a-z]).*| \\(build.*)?");

  private static final int BATCH_ROWS = 4096;
  private static final int BATCH_BYTES = 4 << 20;

  private final ReadPlan plan;
  private final FileMetaData footer;
  private final FileLayout layout;
  private final Chunks chunks;
  private final StoredBounds bounds;
  private final Iterator<RowGroup> groups;
  private final @Nullable ColumnReader[] readers;

  private @Nullable GroupRead group;
  private List<Predicate> guaranteed = List.of();
  private Iterator<Rows> stretches = Collections.emptyIterator();
  private long stretchEnd;
  private int batchRows;
  private long firstRow;
  private int rowCount;

  ParquetScanner(ReadPlan plan, FileMetaData footer, FileLayout layout, Chunks chunks) {
    this.plan = plan;
    this.footer = footer;
    this.layout = layout;
    this.chunks = chunks;
    bounds = new StoredBounds(footer, layout);
    readers = new ColumnReader[plan.columns().size()];
    FileRead file = chunks.file();
    List<RowGroup> candidates = new ArrayList<>();
    for (RowGroup candidate : footer.row_groups) {
      BadFile.check(candidate.num_rows >= 0, "a row group's size is invalid");
      long offset = Footer.offset(candidate, file.length());
      if (offset >= file.start() && offset < file.end() && candidate.num_rows > 0) {
        if (statistics(candidate).mayMatch(plan.conjuncts())) {
          candidates.add(candidate);
        } else {
          plan.context().count(FormatCounters.ROW_GROUPS_SKIPPED, 1);
        }
      }
    }
    chunks.coalesce(candidates, layout.leaves());
    groups = candidates.iterator();
  }

  @Override
  public Optional<Batch> next() throws IOException {
    firstRow += rowCount;
    rowCount = 0;
    if (firstRow == stretchEnd) {
      if (!stretches.hasNext()) {
        if (!groups.hasNext()) {
          return Optional.empty();
        }
        enter(groups.next());
      }
      if (stretches.hasNext()) {
        Rows stretch = stretches.next();
        firstRow = stretch.start();
        stretchEnd = stretch.end();
      }
    }
    rowCount = (int) Math.min(batchRows, stretchEnd - firstRow);
    return Optional.of(this);
  }

  @Override
  public boolean guarantees(Predicate conjunct) {
    for (Predicate known : guaranteed) {
      if (known == conjunct) {
        return true;
      }
    }
    return false;
  }

  @Override
  public int rowCount() {
    return rowCount;
  }

  @Override
  public Vector load(int column, Selection rows) throws IOException {
    if (rows.size() == 0) {
      return VectorBuilder.of(plan.columns().get(column).type(), 0).build();
    }
    ColumnReader reader = readers[column];
    if (reader == null) {
      reader = ColumnReader.of(layout.binding(column), chunks);
      readers[column] = reader;
    }
    return reader.read(requireNonNull(group), firstRow, rows);
  }

  @Override
  public void close() {
    chunks.close();
  }

  /** Starts a row group, of which the filters may leave some stretches or none. */
  private void enter(RowGroup next) throws IOException {
    List<Rows> candidates = List.of(new Rows(0, next.num_rows));
    List<Predicate> filters = plan.filters();
    if (!filters.isEmpty()) {
      Statistics statistics = statistics(next);
      guaranteed = filters.stream().filter(statistics::allMatch).toList();
      List<Predicate> open = filters.stream().filter(filter -> !guarantees(filter)).toList();
      if (!statistics.mayMatch(open)
          || !new BloomSkipping(plan, layout, chunks.file(), next).mayMatch(new And(open))) {
        plan.context().count(FormatCounters.ROW_GROUPS_SKIPPED, 1);
        return;
      } else if (next.num_rows > BATCH_ROWS) {
        candidates = new PageSkipping(plan, layout, bounds, chunks).candidates(next, open);
      }
    }
    long skipped = next.num_rows;
    for (Rows rows : candidates) {
      skipped -= rows.end() - rows.start();
    }
    if (skipped > 0) {
      plan.context().count(FormatCounters.ROWS_PAGE_INDEX_FILTERED, skipped);
    }
    chunks.advanceTo(next);
    stretches = candidates.iterator();
    describe(next, skipped > 0);
  }

  private void describe(RowGroup next, boolean skipsPages) {
    double bytes = 0;
    boolean chainsPages = false;
    for (int leaf : layout.leaves()) {
      ColumnMetaData chunk = Footer.chunk(next, leaf);
      // The entries of lists take memory even where they take no room in the file.
      bytes +=
          Math.max(
              chunk.total_uncompressed_size,
              chunk.num_values > next.num_rows ? 16 * chunk.num_values : 0);
      chainsPages |=
          chunk.encodings.contains(Encoding.DELTA_BYTE_ARRAY)
              && CHAINING_WRITERS.matcher(String.valueOf(footer.created_by)).matches();
    }
    group =
        new GroupRead(
            group == null ? 0 : group.number() + 1, next, skipsPages && !chainsPages, chainsPages);
    batchRows =
        readers.length == 0
            ? Integer.MAX_VALUE
            : (int) Math.max(1, Math.min(BATCH_ROWS, BATCH_BYTES / (1 + bytes / next.num_rows)));
  }

  private Statistics statistics(RowGroup candidate) {
    return chunks.file().statistics(plan, column -> bounds.ofGroup(candidate, column));
  }
}
