package dev.sluice.olap.segment;

import dev.sluice.olap.column.StoredOrder;
import dev.sluice.olap.column.ValueBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Merges the live rows of some runs of one tablet into one run. Equal keys keep the order of their
 * runs, and under a unique key only the last of them stays.
 */
public final class RunMerger {
  /** The most runs to merge at once. */
  public static final int MAX_RUNS = 64;

  private static final int CHUNK_BYTES = 2 << 20;

  /** Follows a merge. It may throw to stop it. */
  public interface Listener {
    /** The next row of the output is the next live row of the run at a place. */
    default void took(int run) {}

    /** A chunk was written, and the merge now holds about this many bytes. */
    void holds(long bytes) throws IOException;
  }

  private final boolean unique;
  private final List<ValueBuffer> chunk = new ArrayList<>();

  /** A binary heap of the runs that have rows left, with the next row to take at the top. */
  private final RunCursor[] heap;

  private int size;

  private RunMerger(SegmentReader reader, List<List<SegmentRef>> runs) throws IOException {
    unique = reader.schema().isUnique();
    for (int place = 0; place < reader.schema().columnCount(); place++) {
      chunk.add(new ValueBuffer(reader.schema().storedType(place)));
    }
    heap = new RunCursor[runs.size()];
    for (int place = 0; place < runs.size(); place++) {
      RunCursor cursor = new RunCursor(place, reader, runs.get(place));
      if (cursor.advance()) {
        heap[size++] = cursor;
      }
    }
    Arrays.sort(heap, 0, size, RunMerger::compare);
  }

  /** Merges runs, given oldest first, and returns the segments of the result. */
  public static List<SegmentRef> merge(
      SegmentReader reader, List<List<SegmentRef>> runs, RunWriter out, Listener listener)
      throws IOException {
    new RunMerger(reader, runs).drain(out, listener);
    return out.finish();
  }

  private void drain(RunWriter out, Listener listener) throws IOException {
    while (size > 0) {
      long bytes = 0;
      for (int rows = 0; size > 0 && rows < RunWriter.CHUNK_ROWS && bytes < CHUNK_BYTES; ) {
        RunCursor top = heap[0];
        if (!unique || !(hasKeyOf(1, top) || hasKeyOf(2, top))) {
          bytes = 0;
          for (int place = 0; place < top.columns.length; place++) {
            ValueBuffer column = chunk.get(place);
            column.append(top.columns[place], top.row);
            bytes += column.usedBytes();
          }
          listener.took(top.place);
          rows++;
        }
        if (!top.advance()) {
          heap[0] = heap[--size];
        }
        siftDown();
      }
      out.append(chunk.stream().map(ValueBuffer::vector).toList());
      chunk.forEach(ValueBuffer::clear);
      listener.holds(out.retainedBytes() + bytes);
    }
  }

  private boolean hasKeyOf(int at, RunCursor top) {
    return at < size && StoredOrder.compare(heap[at].key, heap[at].row, top.key, top.row) == 0;
  }

  private void siftDown() {
    RunCursor moving = heap[0];
    int at = 0;
    for (int child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && compare(heap[child + 1], heap[child]) < 0) {
        child++;
      }
      if (compare(moving, heap[child]) < 0) {
        break;
      }
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = moving;
  }

  private static int compare(RunCursor left, RunCursor right) {
    int order = StoredOrder.compare(left.key, left.row, right.key, right.row);
    return order != 0 ? order : left.place - right.place;
  }
}
