package dev.sluice.hive.format.parquet;

import dev.sluice.hive.format.parquet.schema.Binding;
import dev.sluice.hive.format.parquet.schema.FileColumn;
import dev.sluice.hive.format.read.ReadPlan;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.predicate.ValueRange;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Finds, by the page index, the rows of a row group that may pass some filters. */
final class PageSkipping {
  private final ReadPlan plan;
  private final FileLayout layout;
  private final StoredBounds bounds;
  private final Chunks chunks;

  /** Rows from {@code start} to just before {@code end}. */
  record Rows(long start, long end) {}

  private record Pages(OffsetIndex offsets, ColumnIndex statistics) {}

  PageSkipping(ReadPlan plan, FileLayout layout, StoredBounds bounds, Chunks chunks) {
    this.plan = plan;
    this.layout = layout;
    this.bounds = bounds;
    this.chunks = chunks;
  }

  /** The index of the page that holds a row. */
  static int pageOf(OffsetIndex offsets, long row) {
    PageLocation probe = new PageLocation(0, 0, row);
    int found =
        Collections.binarySearch(
            offsets.page_locations, probe, Comparator.comparingLong(page -> page.first_row_index));
    return found < 0 ? -found - 2 : found;
  }

  /** The stretches to read, in order. Pages of different columns end at different rows. */
  List<Rows> candidates(RowGroup group, List<Predicate> filters) throws IOException {
    Map<Integer, Pages> indexed = new HashMap<>();
    NavigableSet<Long> ends = new TreeSet<>(List.of(group.num_rows));
    for (Column column : new And(filters).columns()) {
      int index = plan.indexOf(column);
      Pages pages = index < 0 ? null : pages(group, layout.binding(index));
      if (pages != null) {
        indexed.put(index, pages);
        pages.offsets().page_locations.forEach(page -> ends.add(page.first_row_index));
      }
    }
    List<Rows> candidates = new ArrayList<>();
    long start = 0;
    for (long end : ends.subSet(0L, false, group.num_rows, true)) {
      long row = start;
      IntFunction<ValueRange> ranges =
          column -> {
            Pages pages = indexed.get(column);
            return pages == null
                ? bounds.ofGroup(group, column)
                : bounds.ofPage(pages.statistics(), pageOf(pages.offsets(), row), column);
          };
      if (indexed.isEmpty() || chunks.file().statistics(plan, ranges).mayMatch(filters)) {
        boolean joins =
            !candidates.isEmpty() && candidates.get(candidates.size() - 1).end() == start;
        candidates.add(
            new Rows(joins ? candidates.remove(candidates.size() - 1).start() : start, end));
      }
      start = end;
    }
    return candidates;
  }

  private @Nullable Pages pages(RowGroup group, Binding binding) throws IOException {
    FileColumn leaf = binding.source();
    if (leaf == null || binding.conversion() == null) {
      return null;
    }
    ColumnChunk chunk = group.columns.get(leaf.leaf());
    if (chunk.column_index_length <= 0) {
      return null;
    }
    ColumnIndex statistics =
        chunks
            .index(chunk.column_index_offset, chunk.column_index_length)
            .read(new ColumnIndex(), "a column index");
    OffsetIndex offsets = chunks.offsetIndex(group, leaf.leaf());
    return offsets == null || offsets.getPage_locationsSize() != statistics.getNull_pagesSize()
        ? null
        : new Pages(offsets, statistics);
  }
}
