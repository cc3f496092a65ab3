package dev.sluice.olap.write;

import dev.sluice.olap.column.StoredForm;
import dev.sluice.olap.file.DataFileWriter;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.olap.segment.RunMerger;
import dev.sluice.olap.segment.RunWriter;
import dev.sluice.olap.segment.SegmentCache;
import dev.sluice.olap.segment.SegmentReader;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.write.ColumnLimits;
import dev.sluice.spi.write.Writer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import org.roaringbitmap.RoaringBitmap;

/**
 * Stages one writer's rows. Whenever its memory is full they go to disk, as a run for each tablet.
 */
public final class OlapWriter implements Writer {
  /** The longest string, binary, bitmap or nested value. */
  static final int MAX_VALUE_BYTES = 128 << 20;

  /** Flushed segments with fewer rows than this are slow to scan, and are merged at the end. */
  private static final int SMALL_SEGMENT_ROWS = 4096;

  /** A flush is not worth making, and the statement's memory limit is too low, below this. */
  private static final int MIN_FLUSH_BYTES = 1 << 20;

  private final WriteHandle handle;
  private final TableSchema schema;
  private final SegmentCache segments;
  private final MemoryAccount memory;
  private final DataFileWriter file;
  private final Flusher flusher;
  private final Map<Long, RoaringBitmap> deleted = new HashMap<>();
  private final long budget;
  private MemTable rows;
  private boolean finished;

  /** The writer flushes, on one of {@code threads}, once it holds {@code budget} bytes of rows. */
  public OlapWriter(
      WriteHandle handle,
      SegmentCache segments,
      long budget,
      Executor threads,
      StatementContext context) {
    this.handle = handle;
    this.segments = segments;
    this.budget = budget;
    schema = handle.schema();
    memory = context.memory("the rows being written to " + schema.definition().name());
    file = new DataFileWriter(segments.files(), handle.tableId(), handle.write(), false);
    flusher = new Flusher(file, budget, threads);
    rows = new MemTable(schema);
  }

  @Override
  public void append(LoadedBatch batch) {
    if (handle.kind() != WriteHandle.Kind.INSERT) {
      addDeleted((LongVector) batch.column(batch.columns().size() - 1).flatten());
    }
    if (handle.kind() != WriteHandle.Kind.DELETE && batch.rowCount() > 0) {
      rows.append(store(batch), batch.rowCount());
      flushIfFull();
    }
  }

  @Override
  public byte[] finish() {
    Map<Tablet, List<List<SegmentRef>>> runs = flusher.runs();
    try {
      flusher.finish(rows);
      rows = new MemTable(schema);
      file.sync();
      if (hasManySmallRuns(runs)) {
        mergeRuns(runs);
      }
    } catch (IOException e) {
      throw segments.files().writeFailed(schema.definition().name(), e);
    }
    deleted.values().forEach(RoaringBitmap::runOptimize);
    finished = true;
    return new Fragment(runs.values().stream().flatMap(List::stream).toList(), deleted)
        .encode(schema);
  }

  @Override
  public void close() throws IOException {
    try (memory) {
      flusher.close();
      file.close();
      for (String name : finished ? List.<String>of() : file.files()) {
        segments.files().delete(handle.tableId(), name);
      }
    }
  }

  private List<Vector> store(LoadedBatch batch) {
    List<Vector> stored = new ArrayList<>();
    for (int place = 0; place < schema.columnCount(); place++) {
      Column column = schema.column(place);
      ColumnLimits.check(column, batch.column(place));
      Vector values =
          StoredForm.store(
              column.type(),
              batch.column(place),
              schema.key().contains(place)
                  || schema.distribution().contains(place)
                  || place == schema.partitionColumn());
      checkLengths(column, values);
      stored.add(values);
    }
    return stored;
  }

  private static void checkLengths(Column column, Vector values) {
    if (values.retainedBytes() > MAX_VALUE_BYTES && values.flatten() instanceof BytesVector bytes) {
      for (int row = 0; row < bytes.size(); row++) {
        if (!bytes.isNull(row) && bytes.length(row) > MAX_VALUE_BYTES) {
          throw new SluiceException(
              SluiceException.Kind.LIMIT_EXCEEDED,
              "A value of "
                  + bytes.length(row)
                  + " bytes does not fit column "
                  + column.name()
                  + ": the limit is 128 MB. Split the value.");
        }
      }
    }
  }

  private void addDeleted(LongVector ids) {
    for (int i = 0; i < ids.size(); ) {
      long segment = ids.values()[i] >>> SegmentRef.ROW_BITS;
      RoaringBitmap marked = deleted.computeIfAbsent(segment, key -> new RoaringBitmap());
      for (; i < ids.size() && ids.values()[i] >>> SegmentRef.ROW_BITS == segment; i++) {
        marked.add((int) ids.values()[i] & (SegmentRef.MAX_ROWS - 1));
      }
    }
  }

  private void flushIfFull() {
    try {
      if (!tryAccount()) {
        flusher.flush(rows);
        rows = new MemTable(schema);
        memory.set(0);
      } else if (rows.usedBytes() >= budget) {
        rows = flusher.start(rows).orElseGet(() -> new MemTable(schema));
      }
    } catch (IOException e) {
      throw segments.files().writeFailed(schema.definition().name(), e);
    }
  }

  /** Returns false if the statement is short of memory and a flush would help. */
  private boolean
      tryAccount() { // A reused memtable keeps its arrays, and arrays grow by half at a time.
    long bytes =
        (Math.max(rows.usedBytes(), flusher.runningBytes()) + flusher.runningBytes()) * 3 / 2;
    try {
      memory.set(bytes);
      return true;
    } catch (SluiceException e) {
      if (e.kind() != SluiceException.Kind.LIMIT_EXCEEDED || bytes < MIN_FLUSH_BYTES) {
        throw e;
      }
      return false;
    }
  }

  private static boolean hasManySmallRuns(Map<Tablet, List<List<SegmentRef>>> runs) {
    List<SegmentRef> all =
        runs.values().stream().flatMap(List::stream).flatMap(List::stream).toList();
    return all.size() > 2L * runs.size()
        && all.stream().mapToLong(SegmentRef::rows).sum() < (long) SMALL_SEGMENT_ROWS * all.size();
  }

  private void mergeRuns(Map<Tablet, List<List<SegmentRef>>> runs) throws IOException {
    List<String> spilled = file.files();
    try (SegmentReader reader = segments.direct(handle.tableId(), schema)) {
      for (Map.Entry<Tablet, List<List<SegmentRef>>> tablet : runs.entrySet()) {
        List<List<SegmentRef>> own = tablet.getValue();
        List<List<SegmentRef>> merged = new ArrayList<>();
        for (int from = 0; from < own.size(); from += RunMerger.MAX_RUNS) {
          RunWriter out = new RunWriter(schema, tablet.getKey(), file, budget);
          merged.add(
              RunMerger.merge(
                  reader,
                  own.subList(from, Math.min(own.size(), from + RunMerger.MAX_RUNS)),
                  out,
                  memory::set));
        }
        tablet.setValue(merged);
      }
    }
    file.sync();
    segments.forget(Set.copyOf(spilled));
    for (String name : spilled) {
      segments.files().delete(handle.tableId(), name);
    }
  }
}
