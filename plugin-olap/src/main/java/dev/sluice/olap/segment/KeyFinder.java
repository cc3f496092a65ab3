package dev.sluice.olap.segment;

import static java.util.Objects.requireNonNull;

import dev.sluice.olap.schema.TableSchema;
import dev.sluice.spi.data.Vector;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds rows by key in segment after segment. Within a segment, probes must not descend. */
public final class KeyFinder {
  private final TableSchema schema;
  private final @Nullable ColumnReader[] readers;

  /** The key column at which a match can be only one row, or -1. */
  private final int uniqueDepth;

  private @Nullable OpenSegment segment;
  private int floor;
  private int limit;
  private int from;
  private int to;

  public KeyFinder(TableSchema schema) {
    this.schema = schema;
    readers = new ColumnReader[schema.key().size()];
    uniqueDepth = schema.isUnique() ? readers.length - 1 : -1;
  }

  /** Moves to the rows {@code start..end} of a segment. */
  public void in(OpenSegment next, int start, int end) {
    segment = next;
    floor = start;
    limit = end;
  }

  /**
   * Finds the rows whose first key columns equal a row of some flat vectors, which may be none.
   *
   * @return whether there are any
   */
  public boolean find(Vector[] probe, int row) throws IOException {
    from = floor;
    to = limit;
    for (int depth = 0; depth < probe.length && from < to; depth++) {
      ColumnReader column = reader(depth);
      from = column.firstPast(from, to, probe[depth], row, true);
      floor = depth == 0 ? from : floor;
      if (from == to || column.compare(from, probe[depth], row) != 0) {
        to = from;
      } else if (from + 1 == to
          || depth == uniqueDepth
          || column.compare(from + 1, probe[depth], row) != 0) {
        to = from + 1;
      } else {
        to = column.firstPast(from + 1, to, probe[depth], row, false);
      }
    }
    return from < to;
  }

  /** Drops the found rows whose key column at {@code depth} is below a one-row vector. */
  public void keepAbove(int depth, Vector bound, boolean inclusive) throws IOException {
    from = reader(depth).firstPast(from, to, bound, 0, inclusive);
  }

  /** Drops the found rows whose key column at {@code depth} is above a one-row vector. */
  public void keepBelow(int depth, Vector bound, boolean inclusive) throws IOException {
    to = reader(depth).firstPast(from, to, bound, 0, !inclusive);
  }

  /** The first row found. */
  public int from() {
    return from;
  }

  /** The row after the last one found. */
  public int to() {
    return to;
  }

  /** The bytes of the pages read since the last call. */
  public long takeBytesRead() {
    long bytes = 0;
    for (ColumnReader reader : readers) {
      bytes += reader == null ? 0 : reader.takeBytesRead();
    }
    return bytes;
  }

  private ColumnReader reader(int depth) throws IOException {
    ColumnReader reader = readers[depth];
    if (reader == null) {
      reader = new ColumnReader(schema, schema.key().get(depth));
      readers[depth] = reader;
    }
    return reader.in(requireNonNull(segment));
  }
}
