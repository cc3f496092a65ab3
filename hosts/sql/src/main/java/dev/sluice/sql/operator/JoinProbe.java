package dev.sluice.sql.operator;

import dev.sluice.runtime.expression.Evaluators;
import dev.sluice.runtime.expression.Expression;
import dev.sluice.runtime.filter.NullFlags;
import dev.sluice.runtime.filter.RowFilter;
import dev.sluice.runtime.filter.Selections;
import dev.sluice.runtime.hash.KeyTable;
import dev.sluice.runtime.pipeline.GatheredBatch;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One lane's side of a hash join. It takes a batch, then gives what comes of it a piece at a time,
 * because one batch may pair with any number of rows.
 */
final class JoinProbe {
  private final Join join;
  private final Join.Side side;
  private final JoinTable table;
  private final boolean[] buildMatched;
  private final KeyTable.Lookup finder;
  private final @Nullable RowFilter residual;
  private final int[] probeRows = new int[Pipeline.BATCH_ROWS];
  private final int[] buildRows = new int[Pipeline.BATCH_ROWS];

  /** The batch in hand, or null once everything has come of it. */
  private @Nullable Rows rows;

  private int[] numbers = {};
  private boolean[] matched = {};
  private boolean @Nullable [] nullKeys;

  /**
   * The next row to pair, and the range of {@link JoinTable#rowsByKey} that is left for the last.
   */
  private int nextRow;

  private int position;
  private int end;

  /** {@code buildMatched} is shared by the lanes, which only ever set its flags. */
  JoinProbe(Join join, JoinTable table, @Nullable Expression residual, boolean[] buildMatched) {
    this.join = join;
    this.side = join.held().other();
    this.table = table;
    this.buildMatched = buildMatched;
    this.finder = table.keys.finder();
    this.residual = residual == null ? null : Evaluators.filter(residual);
  }

  /** Starts on a batch, which must stay valid until {@link #next()} has given everything. */
  void take(Rows batch) {
    List<Vector> keys = new ArrayList<>(join.keys().size());
    join.keys().forEach(key -> keys.add(batch.column(key.on(side))));
    numbers = finder.numbers(keys, batch.count());
    nullKeys = join.kind() == Join.Kind.NULL_AWARE_ANTI ? NullFlags.ofAny(keys) : null;
    Rows candidates = batch;
    if (!join.keepsUnmatched(side)) {
      Selection found = found(batch.count());
      numbers = Selections.pick(numbers, found);
      candidates = batch.narrow(found);
    }
    matched = new boolean[join.tracks(side) ? candidates.count() : 0];
    rows = candidates;
    nextRow = 0;
    position = end;
  }

  /**
   * The next piece, which may have no rows and is valid until the next call, or null at the end.
   */
  @Nullable Rows next() {
    Rows batch = rows;
    if (batch == null) {
      return null;
    } else if (residual == null && !join.givesPairs()) {
      rows = null;
      return side == Join.Side.LEFT ? filterByKey(batch) : markByKey(batch);
    } else if (table.widest <= 1 && join.givesPairs() && (residual == null || !join.tracks(side))) {
      rows = null;
      return pairInPlace(batch);
    }
    int count = fillPairs(batch.count());
    if (count > 0) {
      Rows probe = new GatheredBatch(batch, probeRows, count).rows();
      Rows passed = check(probe, probeRows, buildRows);
      return join.givesPairs() ? passed : passed.narrow(Selection.prefix(0));
    }
    rows = null;
    return join.tracks(side) ? leftOver(batch) : null;
  }

  private Selection found(int count) {
    int[] found = new int[count];
    int size = 0;
    for (int row = 0; row < count; row++) {
      found[size] = row;
      size += ~numbers[row] >>> 31;
    }
    return Selection.of(found, size);
  }

  /** A semi or anti join that the keys alone decide. For a semi join they already have. */
  private Rows filterByKey(Rows batch) {
    if (join.kind() == Join.Kind.SEMI) {
      return batch;
    }
    boolean nullMatches = join.kind() == Join.Kind.NULL_AWARE_ANTI && table.rowCount > 0;
    boolean allMatch = nullMatches && table.keyedRows() < table.rowCount;
    for (int row = 0; row < matched.length; row++) {
      matched[row] =
          allMatch || numbers[row] >= 0 || (nullMatches && nullKeys != null && nullKeys[row]);
    }
    return leftOver(batch);
  }

  private @Nullable Rows markByKey(Rows batch) {
    for (int row = 0; row < batch.count(); row++) {
      int first = table.firstOfKey[numbers[row]];
      // Whichever lane sets a key's first flag sets the others.
      if (!buildMatched[table.rowsByKey[first]]) {
        for (int i = first; i < table.firstOfKey[numbers[row] + 1]; i++) {
          buildMatched[table.rowsByKey[i]] = true;
        }
      }
    }
    return null;
  }

  /** Each row has at most one partner, so the batch itself goes on, its columns still unloaded. */
  private Rows pairInPlace(Rows batch) {
    int[] partners = numbers;
    if (table.keyedRows() < table.rowCount || join.keepsUnmatched(side)) {
      partners = new int[batch.count()];
      for (int row = 0; row < partners.length; row++) {
        partners[row] = numbers[row] < 0 ? table.rowCount : table.rowsByKey[numbers[row]];
      }
    }
    return check(batch, null, partners);
  }

  /** Applies the residual to some pairs, and notes the rows of those that pass. */
  private Rows check(Rows probe, int @Nullable [] probePlaces, int[] buildPlaces) {
    Rows pairs = new JoinedRows(probe, table, buildPlaces, join.held());
    Selection passed = residual == null ? Selection.prefix(pairs.count()) : residual.select(pairs);
    for (int i = 0; buildMatched.length > 0 && i < passed.size(); i++) {
      buildMatched[buildPlaces[passed.row(i)]] = true;
    }
    for (int i = 0; probePlaces != null && matched.length > 0 && i < passed.size(); i++) {
      matched[probePlaces[passed.row(i)]] = true;
    }
    return pairs.narrow(passed);
  }

  /**
   * Lists the next candidate pairs. A null-aware join goes through its rows twice: the second time
   * to pair them with the build rows that have a NULL key.
   */
  private int fillPairs(int rowCount) {
    boolean nullAware = join.kind() == Join.Kind.NULL_AWARE_ANTI;
    boolean oneIsEnough = !join.givesPairs() && side == Join.Side.LEFT;
    int steps = nullAware ? 2 * rowCount : rowCount;
    int row = nextRow > rowCount ? nextRow - rowCount - 1 : nextRow - 1;
    if (oneIsEnough && position < end && matched[row]) {
      position = end;
    }
    int count = 0;
    while (count < probeRows.length) {
      if (position < end) {
        probeRows[count] = row;
        buildRows[count++] = table.rowsByKey[position++];
      } else if (nextRow == steps) {
        break;
      } else if (nextRow >= rowCount) {
        row = nextRow++ - rowCount;
        position = table.keyedRows();
        end = matched[row] ? position : table.rowCount;
      } else {
        row = nextRow++;
        if (nullKeys != null && nullKeys[row]) {
          position = 0;
          end = table.keyedRows();
        } else if (numbers[row] >= 0) {
          position = table.firstOfKey[numbers[row]];
          end = table.firstOfKey[numbers[row] + 1];
        }
      }
    }
    return count;
  }

  /** The probe rows that come out for having had a match, or for having had none. */
  private Rows leftOver(Rows batch) {
    Rows kept =
        batch.narrow(Selections.flagged(matched, join.kind() == Join.Kind.SEMI, batch.count()));
    if (!join.givesPairs()) {
      return kept;
    }
    int[] nullRow = new int[kept.count()];
    Arrays.fill(nullRow, table.rowCount);
    return new JoinedRows(kept, table, nullRow, join.held());
  }
}
