package dev.sluice.runtime.filter;

import dev.sluice.runtime.hash.DictionaryCache;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.InBitmap;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Match;

/**
 * Applies a test to vectors of any encoding: once for a constant, and once for each entry of a
 * dictionary. It serves one lane.
 */
public final class VectorFilter {
  private final ValueCheck test;
  private final boolean wanted;
  private final boolean dropsNulls;
  private final DictionaryCache<Verdicts> verdicts = new DictionaryCache<>(this::judge);
  private int[] rows = {};

  /** 1 for each dictionary entry that passes, and how many do. */
  private record Verdicts(byte[] byEntry, int passing) {}

  /** Picks the values, never NULL, for which the test's outcome is {@code wanted}. */
  public VectorFilter(ValueCheck test, boolean wanted) {
    this(test, wanted, true);
  }

  private VectorFilter(ValueCheck test, boolean wanted, boolean dropsNulls) {
    this.test = test;
    this.wanted = wanted;
    this.dropsNulls = dropsNulls;
  }

  /** Picks the values for which a predicate is true, or false if that is wanted. */
  public static VectorFilter of(ColumnPredicate leaf, boolean wanted) {
    return leaf instanceof IsNull
        ? new VectorFilter(VectorFilter::selectNulls, wanted, false)
        : new VectorFilter(testOf(leaf), wanted);
  }

  /** The rows that pass, valid until the next call. */
  public Selection select(Vector values) {
    int count = values.size();
    if (values instanceof ConstantVector constant) {
      return Selection.prefix(select(constant.value()).size() * count);
    }
    rows = rows.length < count ? new int[count] : rows;
    if (values instanceof DictionaryVector encoded) {
      Verdicts known = verdicts.get(encoded);
      if (known != null && (known.passing == 0 || known.passing == known.byEntry.length)) {
        return Selection.prefix(known.passing == 0 ? 0 : count);
      } else if (known != null) {
        return Selection.of(rows, selectIds(encoded.ids(), count, known.byEntry, rows));
      }
    }
    return Selection.of(rows, selectFlat(values.flatten(), rows));
  }

  private int selectFlat(Vector flat, int[] into) {
    int found = test.select(flat, wanted, into);
    return dropsNulls ? NullFlags.drop(NullFlags.of(flat), into, found) : found;
  }

  private Verdicts judge(Vector dictionary) {
    int[] entries = new int[dictionary.size()];
    int passing = selectFlat(dictionary, entries);
    byte[] byEntry = new byte[dictionary.size()];
    for (int i = 0; i < passing; i++) {
      byEntry[entries[i]] = 1;
    }
    return new Verdicts(byEntry, passing);
  }

  /**
   * Looks four rows up before it stores any. A load after a store waits to learn the store's place,
   * which here depends on the load before.
   */
  private static int selectIds(int[] ids, int count, byte[] byEntry, int[] rows) {
    int found = 0;
    int row = 0;
    for (; row < count - 3; row += 4) {
      int first = byEntry[ids[row]];
      int second = byEntry[ids[row + 1]];
      int third = byEntry[ids[row + 2]];
      int fourth = byEntry[ids[row + 3]];
      rows[found] = row;
      rows[found + first] = row + 1;
      found += first + second;
      rows[found] = row + 2;
      rows[found + third] = row + 3;
      found += third + fourth;
    }
    for (; row < count; row++) {
      rows[found] = row;
      found += byEntry[ids[row]];
    }
    return found;
  }

  private static int selectNulls(Vector flat, boolean wanted, int[] rows) {
    Selection nulls = Selections.flagged(NullFlags.of(flat), wanted, flat.size());
    System.arraycopy(nulls.rows(), 0, rows, 0, nulls.size());
    return nulls.size();
  }

  private static ValueCheck testOf(ColumnPredicate leaf) {
    if (leaf instanceof Comparison comparison) {
      return new ConstantComparison(comparison);
    } else if (leaf instanceof Between between) {
      return between.range();
    } else if (leaf instanceof In in) {
      return Membership.inList(in);
    } else if (leaf instanceof InBitmap in) {
      return Membership.inSet(in.members());
    } else if (leaf instanceof Match match) {
      return ValueCheck.ofBytes(new TokenMatcher(match));
    } else if (leaf instanceof ValueCheck own) {
      return own;
    }
    throw new SluiceException(
        SluiceException.Kind.UNSUPPORTED, "The runtime cannot evaluate " + leaf + ".");
  }
}
