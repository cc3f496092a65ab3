package dev.sluice.olap.index;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.Index;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** Narrows a segment's rows by its indexes. One serves a whole catalog, from any thread. */
public final class IndexEvaluator {
  /** The counter of rows that conjuncts over bitmap indexes alone removed. */
  public static final String ROWS_BITMAP_FILTERED = "RowsBitmapIndexFiltered";

  /** The counter of rows that conjuncts with a leaf over an inverted index removed. */
  public static final String ROWS_INVERTED_FILTERED = "RowsInvertedIndexFiltered";

  static final Property<Boolean> COMPOUND =
      Property.bool(
              "enable_index_apply_compound_predicates",
              "Whether indexes are used under OR and NOT.")
          .withDefault(true);
  static final Property<Boolean> INVERTED =
      Property.bool(
              "enable_inverted_index_query",
              "Whether inverted indexes are used. If not, MATCH is evaluated row by row.")
          .withDefault(true);

  /** The session settings that the evaluator reads. */
  public static final List<Property<?>> SETTINGS = List.of(COMPOUND, INVERTED);

  private static final int HEAP_SHARE = 16;

  private final FrameCache cache = new FrameCache(Runtime.getRuntime().maxMemory() / HEAP_SHARE);

  private record Step(List<Predicate> conjuncts, Lookup lookup, String counter) {}

  /** Whether one of a table's indexes might help with some conjuncts. */
  public static boolean mayApply(List<Predicate> conjuncts, List<Index> indexes) {
    for (Predicate conjunct : conjuncts) {
      boolean applies =
          conjunct instanceof ColumnPredicate leaf
              ? indexes.stream().anyMatch(index -> LookupPlanner.mayServe(index, leaf))
              : mayApply(operands(conjunct), indexes);
      if (applies) {
        return true;
      }
    }
    return false;
  }

  /**
   * Leaves out the rows that the indexes show to fail a conjunct, and counts them.
   *
   * @param candidates some of the segment's rows, which stay as they are
   * @throws SluiceException if an index is damaged
   */
  @SuppressWarnings("ReferenceEquality")
  public IndexedRows filter(
      List<Predicate> conjuncts,
      RoaringBitmap candidates,
      List<StoredIndex> indexes,
      StatementContext context)
      throws IOException {
    Candidates left = new Candidates(candidates);
    List<Predicate> decided = new ArrayList<>();
    for (Step step : plan(conjuncts, new LookupPlanner(indexes, cache, context))) {
      if (left.count() == 0) {
        break;
      }
      Lookup.Found found = step.lookup().find(left);
      int before = left.count();
      left = new Candidates(found.rows());
      context.count(step.counter(), before - left.count());
      if (found.exact()) {
        decided.addAll(step.conjuncts());
      }
    }
    return new IndexedRows(
        left.rows() == candidates ? candidates.clone() : left.rows(),
        left.count() == 0 ? conjuncts : decided);
  }

  private static List<Step> plan(List<Predicate> conjuncts, LookupPlanner planner)
      throws IOException {
    List<Step> steps = new ArrayList<>();
    List<Lookup> lookups = new ArrayList<>();
    for (Predicate conjunct : conjuncts) {
      int before = planner.invertedLeaves();
      Lookup lookup = planner.plan(conjunct, true);
      if (lookup != null) {
        String counter =
            planner.invertedLeaves() > before ? ROWS_INVERTED_FILTERED : ROWS_BITMAP_FILTERED;
        int place = AllLookup.addOrJoin(lookups, lookup);
        List<Predicate> joined =
            place < steps.size() ? steps.remove(place).conjuncts() : new ArrayList<>();
        joined.add(conjunct);
        steps.add(place, new Step(joined, lookups.get(place), counter));
      }
    }
    steps.sort(Comparator.comparingLong(step -> step.lookup().estimate()));
    return steps;
  }

  private static List<Predicate> operands(Predicate predicate) {
    if (predicate instanceof Not not) {
      return List.of(not.operand());
    } else if (predicate instanceof And and) {
      return and.operands();
    }
    return predicate instanceof Or or ? or.operands() : List.of();
  }
}
