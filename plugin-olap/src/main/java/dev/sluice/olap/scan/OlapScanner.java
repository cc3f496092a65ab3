package dev.sluice.olap.scan;

import dev.sluice.olap.index.IndexEvaluator;
import dev.sluice.olap.segment.KeyFinder;
import dev.sluice.olap.segment.OpenSegment;
import dev.sluice.olap.segment.SegmentCache;
import dev.sluice.olap.segment.SegmentReader;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Reads a split, part by part: finds the keys, drops deleted rows, then asks indexes and zone maps.
 */
public final class OlapScanner implements Scanner {
  /** A part with no more rows than this shares a batch with its neighbours. */
  private static final int FEW_ROWS = 64;

  private static final int SHARED_BATCH_ROWS = 1024;
  private static final int SHARED_BATCH_BYTES = 4 << 20;

  /** Buffers are accounted for once they have grown by this much. */
  private static final int MEMORY_STEP = 256 << 10;

  private final OlapSplit split;
  private final ScanRequest request;
  private final ScanContext context;
  private final IndexEvaluator indexes;
  private final SegmentReader reader;
  private final KeyFinder finder;
  private final SegmentBatch batch;
  private final Iterator<OlapSplit.Part> parts;

  /** The row ranges found in the current part: a start and an end for each. */
  private int[] found = new int[16];

  private int foundSize;
  private @Nullable SegmentRows current;
  private int filtersApplied;
  private List<Predicate> guaranteed = List.of();
  private @Nullable MemoryAccount memory;
  private long accounted;
  private long partsRead;
  private long deletedRows;
  private long zoneFilteredRows;
  private long runtimeFilteredRows;

  public OlapScanner(
      OlapSplit split,
      ScanRequest request,
      ScanContext context,
      SegmentCache segments,
      IndexEvaluator indexes) {
    this.split = split;
    this.request = request;
    this.context = context;
    this.indexes = indexes;
    reader = segments.forQuery(split.tableId, split.schema, context);
    finder = new KeyFinder(split.schema);
    batch = new SegmentBatch(split.schema, request.columns());
    parts = split.parts.iterator();
  }

  @Override
  public Optional<Batch> next() throws IOException {
    account();
    batch.clear();
    guaranteed = split.decided;
    long sharedBytes = 0;
    while (batch.rowCount() < SHARED_BATCH_ROWS && sharedBytes < SHARED_BATCH_BYTES) {
      if (current != null) {
        if (batch.rowCount() > 0 || fillFrom(current)) {
          break;
        }
        current = null;
      } else if (parts.hasNext()) {
        OlapSplit.Part part = parts.next();
        int before = batch.rowCount();
        open(part);
        sharedBytes +=
            (batch.rowCount() - before) * (part.segment().rawBytes() / part.segment().rows());
      } else {
        break;
      }
    }
    return batch.rowCount() == 0 ? Optional.empty() : Optional.of(batch);
  }

  @Override
  public boolean guarantees(Predicate conjunct) {
    return SegmentRows.holds(guaranteed, conjunct);
  }

  @Override
  public void close() throws IOException {
    try (reader;
        MemoryAccount account = memory) {
      context.count(Counters.SCAN_BYTES, batch.takeBytesRead() + finder.takeBytesRead());
      context.count(OlapCounters.SEGMENTS, partsRead);
      context.count(OlapCounters.ROWS_DELETED, deletedRows);
      context.count(OlapCounters.ROWS_ZONE_FILTERED, zoneFilteredRows);
      context.count(Counters.ROWS_RUNTIME_FILTERED, runtimeFilteredRows);
    }
  }

  /** Adds a part's rows to the batch if they are few, and else makes it the current one. */
  private void open(OlapSplit.Part part) throws IOException {
    partsRead++;
    OpenSegment segment = reader.open(part.segment());
    RoaringBitmap deleted = part.segment().deleted();
    int rows = findKeys(part, segment);
    long deletedBefore = deletedRows;
    boolean few =
        rows <= FEW_ROWS
            && rows * (part.segment().rawBytes() / part.segment().rows()) <= SHARED_BATCH_BYTES;
    if (few && (part.keys() != null || part.segment().indexes().isEmpty())) {
      for (int i = 0; i < foundSize; i += 2) {
        for (int row = found[i]; row < found[i + 1]; row++) {
          if (deleted.contains(row)) {
            deletedRows++;
          } else {
            batch.add(segment, row);
          }
        }
      }
    } else if (rows > 0) {
      RoaringBitmap live = foundRows();
      live.andNot(deleted);
      deletedRows += rows - live.getCardinality();
      current = narrow(segment, live);
    }
    if (split.runtimeFiltered) {
      long inPart = part.to() - part.from() - deleted.rangeCardinality(part.from(), part.to());
      runtimeFilteredRows += inPart - (rows - (deletedRows - deletedBefore));
    }
  }

  /** Fills {@link #found}, and returns the number of rows in it. */
  private int findKeys(OlapSplit.Part part, OpenSegment segment) throws IOException {
    KeyRanges keys = part.keys();
    foundSize = 0;
    if (keys == null) {
      return addFound(part.from(), part.to());
    }
    int rows = 0;
    finder.in(segment, part.from(), part.to());
    for (int i = keys.from(); i < keys.to(); i++) {
      if (finder.find(keys.points(), keys.rows()[i])) {
        if (keys.lower().isPresent()) {
          finder.keepAbove(
              keys.points().length, keys.lower().get().value(), keys.lower().get().inclusive());
        }
        if (keys.upper().isPresent()) {
          finder.keepBelow(
              keys.points().length, keys.upper().get().value(), keys.upper().get().inclusive());
        }
        rows += addFound(finder.from(), finder.to());
      }
    }
    return rows;
  }

  private int addFound(int from, int to) {
    found = foundSize == found.length ? Arrays.copyOf(found, 2 * foundSize) : found;
    found[foundSize++] = from;
    found[foundSize++] = to;
    return to - from;
  }

  private RoaringBitmap foundRows() {
    RoaringBitmap rows = new RoaringBitmap();
    for (int i = 0; i < foundSize; i += 2) {
      if (found[i] + 1 == found[i + 1]) {
        rows.add(found[i]);
      } else {
        rows.add((long) found[i], found[i + 1]);
      }
    }
    return rows;
  }

  private SegmentRows narrow(OpenSegment segment, RoaringBitmap live) throws IOException {
    SegmentRows rows = new SegmentRows(segment, split.schema, live, split.decided);
    List<Predicate> open = rows.undecided(request.conjuncts());
    open.addAll(rows.undecided(context.runtimeFilters()));
    if (!segment.ref().indexes().isEmpty() && !open.isEmpty()) {
      rows.keep(indexes.filter(open, live, reader.indexes(segment.ref()), context));
    }
    zoneFilteredRows += rows.applyZoneMaps(request.conjuncts());
    filtersApplied = 0;
    return rows;
  }

  private boolean fillFrom(SegmentRows rows) throws IOException {
    List<Predicate> filters = context.runtimeFilters();
    if (filters.size() > filtersApplied) {
      List<Predicate> arrived = List.copyOf(filters.subList(filtersApplied, filters.size()));
      filtersApplied += arrived.size();
      runtimeFilteredRows += rows.applyZoneMaps(arrived);
    }
    boolean countOnly =
        request.outputCount() == 0
            && rows.undecided(request.conjuncts()).isEmpty()
            && rows.undecided(filters).isEmpty();
    boolean filled = rows.fill(batch, request, countOnly);
    guaranteed = filled ? rows.decided() : split.decided;
    return filled;
  }

  private void account() {
    long bytes = batch.retainedBytes();
    if (bytes >= accounted + MEMORY_STEP) {
      memory = memory != null ? memory : context.memory("the decoders of " + request.table());
      memory.set(bytes);
      accounted = bytes;
    }
  }
}
