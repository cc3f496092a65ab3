package dev.sluice.sql.window;

import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Some functions over one window. Numbers name the columns that it reads: first the keys of the
 * partition, then those of the order, then all else.
 *
 * @param descending whether the first key of the order descends
 */
public record Window(
    int partitionKeys,
    int orderKeys,
    boolean descending,
    Bound start,
    Bound end,
    Exclusion exclusion,
    List<Call> calls) {
  /** What a frame's bound is measured from. */
  public enum Anchor {
    /** The partition's edge. */
    PARTITION,
    /** The edge of the row's peers in the order. */
    PEERS,
    /** The row itself, moved by the number in a column. */
    ROW,
    /** The place in the order of the value in a column. */
    VALUE
  }

  /** One end of a frame. */
  public record Bound(Anchor anchor, int column) {}

  /** The rows that a frame leaves out. */
  public enum Exclusion {
    NO_OTHER,
    CURRENT_ROW,
    GROUP,
    TIES
  }

  /** The functions. */
  public enum Kind {
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    PERCENT_RANK,
    CUME_DIST,
    NTILE,
    LAG,
    LEAD,
    FIRST_VALUE,
    LAST_VALUE,
    NTH_VALUE,
    COUNT,
    SUM,
    MIN,
    MAX,
    VAR_POP,
    VAR_SAMP
  }

  /** One function, whose value arguments have the type of its result. */
  public record Call(Kind kind, List<Integer> arguments, boolean ignoreNulls, Type type) {}

  /**
   * A column for each call.
   *
   * @param columns flat vectors of {@code rows} values
   * @param progress called now and then, to throw if the work should stop
   */
  public List<Vector> compute(List<Vector> columns, int rows, Runnable progress) {
    List<Vector> results = new ArrayList<>();
    Cursor.Groups groups = Cursor.Groups.of(this, columns, rows);
    for (Call call : calls) {
      Cursor cursor = new Cursor(this, columns, groups);
      WindowFunctions.Body body = WindowFunctions.of(call, columns, rows);
      VectorBuilder out = VectorBuilder.of(call.type(), rows);
      while (cursor.advance()) {
        progress.run();
        body.append(cursor, out);
      }
      results.add(out.build());
    }
    return results;
  }
}
