package dev.sluice.sql.window;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BinaryOperator;

/** What each window function gives for a row. */
final class WindowFunctions {
  private WindowFunctions() {}

  /** Appends the value for the cursor's row. */
  interface Body {
    void append(Cursor at, VectorBuilder out);
  }

  static Body of(Window.Call call, List<Vector> columns, int rows) {
    List<Vector> arguments = call.arguments().stream().map(columns::get).toList();
    return switch (call.kind()) {
      case ROW_NUMBER -> (at, out) -> out.appendLong(at.row - at.partitionStart + 1L);
      case RANK -> (at, out) -> out.appendLong(at.peersStart - at.partitionStart + 1L);
      case DENSE_RANK -> (at, out) -> out.appendLong(at.denseRank);
      case PERCENT_RANK ->
          (at, out) ->
              out.appendDouble((at.peersStart - at.partitionStart) / Math.max(1, size(at) - 1.0));
      case CUME_DIST ->
          (at, out) -> out.appendDouble((at.peersEnd - at.partitionStart) / (double) size(at));
      case NTILE -> (at, out) -> out.appendLong(tile(at, positive(arguments.get(0), at)));
      case LAG, LEAD ->
          neighbour(
              arguments,
              new Counted(arguments, call.ignoreNulls(), rows),
              call.kind() == Window.Kind.LAG ? -1 : 1);
      case FIRST_VALUE, LAST_VALUE, NTH_VALUE ->
          member(call.kind(), arguments, new Counted(arguments, call.ignoreNulls(), rows));
      case COUNT -> {
        Counted counted = new Counted(arguments, true, rows);
        yield (at, out) -> out.appendLong(counted.within(at.frame()));
      }
      case SUM -> sum(arguments.get(0), call.type());
      case MIN -> fold(arguments.get(0), BinaryOperator.minBy(Values::compare));
      case MAX -> fold(arguments.get(0), BinaryOperator.maxBy(Values::compare));
      case VAR_POP, VAR_SAMP ->
          variance(arguments.get(0), call.kind() == Window.Kind.VAR_SAMP ? 1 : 0);
    };
  }

  private static int size(Cursor at) {
    return at.partitionEnd - at.partitionStart;
  }

  /** The first tiles take one more row each, until the remainder is used up. */
  private static long tile(Cursor at, long tiles) {
    long small = size(at) / tiles;
    long inLarge = size(at) % tiles * (small + 1);
    long place = at.row - (long) at.partitionStart;
    return 1
        + (place < inLarge ? place / (small + 1) : size(at) % tiles + (place - inLarge) / small);
  }

  private static long positive(Vector counts, Cursor at) {
    if (counts.get(at.row) instanceof Long count && count > 0) {
      return count;
    }
    throw SluiceException.userError(
        "The count of NTILE or NTH_VALUE is " + counts.get(at.row) + ". Give 1 or more.");
  }

  private static Body neighbour(List<Vector> arguments, Counted counted, int direction) {
    return (at, out) -> {
      if (arguments.size() > 1 && arguments.get(1).isNull(at.row)) {
        out.appendNull();
        return;
      }
      long distance =
          direction
              * (arguments.size() > 1 ? (Long) requireNonNull(arguments.get(1).get(at.row)) : 1);
      long index =
          distance > 0
              ? counted.before[at.row + 1] + distance - 1
              : counted.before[at.row] + distance;
      if (distance == 0) {
        out.append(arguments.get(0), at.row);
      } else if (index >= counted.before[at.partitionStart]
          && index < counted.before[at.partitionEnd]) {
        out.append(arguments.get(0), counted.rows[(int) index]);
      } else {
        out.append(arguments.size() > 2 ? arguments.get(2).get(at.row) : null);
      }
    };
  }

  private static Body member(Window.Kind kind, List<Vector> arguments, Counted counted) {
    return (at, out) -> {
      int[] frame = at.frame();
      long skipped =
          switch (kind) {
            case FIRST_VALUE -> 0;
            case LAST_VALUE -> Math.max(0, counted.within(frame) - 1);
            default -> positive(arguments.get(1), at) - 1;
          };
      for (int i = 0; i < frame.length; i += 2) {
        int first = counted.before[frame[i]];
        if (skipped < counted.before[frame[i + 1]] - first) {
          out.append(arguments.get(0), counted.rows[first + (int) skipped]);
          return;
        }
        skipped -= counted.before[frame[i + 1]] - first;
      }
      out.appendNull();
    };
  }

  private static Body fold(Vector values, BinaryOperator<Object> combine) {
    RangeFold<Object> fold = new RangeFold<>(values.size(), values::get, combine);
    return (at, out) -> out.append(fold.over(at.frame()));
  }

  /** Integers add up as decimals, so that only a frame's total can be out of range. */
  private static Body sum(Vector values, Type type) {
    if (type.isFloating()) {
      return fold(values, (a, b) -> (Double) a + (Double) b);
    }
    RangeFold<BigDecimal> fold =
        new RangeFold<>(
            values.size(),
            row ->
                values.get(row) instanceof Long whole
                    ? BigDecimal.valueOf(whole)
                    : (BigDecimal) values.get(row),
            BigDecimal::add);
    return (at, out) -> {
      BigDecimal total = fold.over(at.frame());
      if (total != null
          && (type.isInteger()
              ? total.unscaledValue().bitLength() >= Long.SIZE
              : total.precision() > type.precision())) {
        throw SluiceException.userError(
            "The sum "
                + total
                + " is out of range for "
                + type
                + ". Cast its argument to a wider type.");
      }
      out.append(total);
    };
  }

  private static Body variance(Vector values, int lostDegrees) {
    RangeFold<Moments> fold =
        new RangeFold<>(
            values.size(),
            row -> values.get(row) instanceof Double value ? new Moments(1, value, 0) : null,
            Moments::merge);
    return (at, out) -> {
      Moments all = fold.over(at.frame());
      out.append(
          all == null || all.count() <= lostDegrees
              ? null
              : all.squares() / (all.count() - lostDegrees));
    };
  }

  /** The squares are of distances from the mean, so that a large mean costs no digits. */
  private record Moments(double count, double mean, double squares) {
    Moments merge(Moments other) {
      double total = count + other.count;
      double gap = other.mean - mean;
      return new Moments(
          total,
          mean + gap * other.count / total,
          squares + other.squares + gap * gap * count * other.count / total);
    }
  }

  /** The rows that a function counts: all of them, or those where its argument is not NULL. */
  private static final class Counted {
    final int[] rows;

    /** For each row, how many counted rows come before it. */
    final int[] before;

    Counted(List<Vector> arguments, boolean skipsNulls, int count) {
      rows = new int[count];
      before = new int[count + 1];
      for (int row = 0; row < count; row++) {
        boolean skipped = skipsNulls && !arguments.isEmpty() && arguments.get(0).isNull(row);
        rows[before[row]] = row;
        before[row + 1] = before[row] + (skipped ? 0 : 1);
      }
    }

    long within(int[] frame) {
      long count = 0;
      for (int i = 0; i < frame.length; i += 2) {
        count += before[frame[i + 1]] - before[frame[i]];
      }
      return count;
    }
  }
}
