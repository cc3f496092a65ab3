package dev.sluice.sql.operator;

import dev.sluice.runtime.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How two inputs are joined.
 *
 * @param keys pairs of columns that must be equal; with none, every pair of rows is a candidate
 * @param residual a further condition over the left columns and then the right ones, or null
 * @param build the side that is held in memory
 */
public record Join(Kind kind, List<Key> keys, @Nullable Expression residual, Side build) {
  /** Which rows come out. The last three give the left columns alone. */
  public enum Kind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    /** The left rows that have a match. */
    SEMI,
    /** The left rows that have none. */
    ANTI,
    /**
     * Like {@link #ANTI}, but a NULL key matches anything, as in NOT IN. Always builds the right.
     */
    NULL_AWARE_ANTI
  }

  /** One of the inputs. */
  public enum Side {
    LEFT,
    RIGHT;

    Side other() {
      return this == LEFT ? RIGHT : LEFT;
    }
  }

  /** Columns of one type, apart from integer width and string length. */
  public record Key(int left, int right, boolean nullSafe) {
    int on(Side side) {
      return side == Side.LEFT ? left : right;
    }
  }

  /** The side that is in fact held in memory. */
  Side held() {
    return kind == Kind.NULL_AWARE_ANTI ? Side.RIGHT : build;
  }

  /** Whether matching pairs come out, rather than left rows alone. */
  boolean givesPairs() {
    return kind != Kind.SEMI && kind != Kind.ANTI && kind != Kind.NULL_AWARE_ANTI;
  }

  /** Whether the rows of a side that have no match come out. */
  boolean keepsUnmatched(Side side) {
    return switch (kind) {
      case INNER, SEMI -> false;
      case FULL -> true;
      case RIGHT -> side == Side.RIGHT;
      case LEFT, ANTI, NULL_AWARE_ANTI -> side == Side.LEFT;
    };
  }

  /** Whether it matters which rows of a side had a match. */
  boolean tracks(Side side) {
    return keepsUnmatched(side) || (kind == Kind.SEMI && side == Side.LEFT);
  }
}
