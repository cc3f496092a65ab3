package dev.sluice.bench;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How closely two engines' answers must agree. */
public enum Agreement {
  /** The same rows in any order. Floating-point values may differ in their last digits. */
  SAME_ROWS,
  /** As many rows: for a LIMIT with no order. */
  SAME_COUNT,
  /** Not at all: for EXPLAIN. */
  NONE;

  private static final double TOLERANCE = 1e-9;

  /** Fails unless the answers agree. */
  public void check(List<List<@Nullable Object>> ours, List<List<@Nullable Object>> theirs) {
    if (this != NONE && ours.size() != theirs.size()) {
      throw new IllegalStateException(
          "Sluice has " + ours.size() + " rows and its peer " + theirs.size());
    }
    if (this == SAME_ROWS) {
      List<List<Object>> left = sorted(ours);
      List<List<Object>> right = sorted(theirs);
      for (int i = 0; i < left.size(); i++) {
        if (compare(left.get(i), right.get(i), TOLERANCE) != 0) {
          throw new IllegalStateException(
              "Sluice has the row " + left.get(i) + " where its peer has " + right.get(i));
        }
      }
    }
  }

  private static List<List<Object>> sorted(List<List<@Nullable Object>> rows) {
    return rows.stream()
        .map(row -> row.stream().map(Agreement::normal).toList())
        .sorted((a, b) -> compare(a, b, 0))
        .toList();
  }

  /** Exact numbers become BigDecimal, finite inexact ones Double, and all else text. */
  private static Object normal(@Nullable Object value) {
    if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      return Double.isFinite(number) ? number : String.valueOf(number);
    } else if (value instanceof Number) {
      return new BigDecimal(value.toString());
    } else if (value instanceof Date date) {
      return date.toLocalDate().toString();
    } else if (value instanceof Timestamp time) {
      return time.toLocalDateTime().toString();
    }
    return value == null
        ? "\0NULL"
        : value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString();
  }

  private static int compare(List<Object> left, List<Object> right, double tolerance) {
    return Arrays.compare(
        left.toArray(), right.toArray(), (a, b) -> compareValues(a, b, tolerance));
  }

  private static int compareValues(Object left, Object right, double tolerance) {
    if (left instanceof BigDecimal a && right instanceof BigDecimal b) {
      return a.compareTo(b);
    } else if (left instanceof Number a && right instanceof Number b) {
      double difference = a.doubleValue() - b.doubleValue();
      return Math.abs(difference) <= tolerance * Math.abs(a.doubleValue())
          ? 0
          : difference < 0 ? -1 : 1;
    } else if (left instanceof String a && right instanceof String b) {
      return a.compareTo(b);
    }
    return left instanceof String ? 1 : -1;
  }
}
