package dev.sluice.olap.index;

import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.text.Tokenizer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns predicate trees into lookups in one segment's indexes.
 *
 * <p>A {@code NOT} asks its operand for the other truth value, and NULL rows have neither. A leaf
 * with no index may have either: an {@code AND} does without it, and an {@code OR} cannot.
 */
final class LookupPlanner {
  private final List<StoredIndex> stored;
  private final @Nullable IndexReader[] readers;
  private final FrameCache cache;
  private final StatementContext context;
  private final boolean compound;
  private final boolean inverted;
  private int invertedLeaves;

  LookupPlanner(List<StoredIndex> stored, FrameCache cache, StatementContext context) {
    this.stored = stored;
    this.readers = new IndexReader[stored.size()];
    this.cache = cache;
    this.context = context;
    this.compound = context.settings().get(IndexEvaluator.COMPOUND);
    this.inverted = context.settings().get(IndexEvaluator.INVERTED);
  }

  /** How many leaves have been given to inverted indexes so far. */
  int invertedLeaves() {
    return invertedLeaves;
  }

  /** The lookup of the rows where a predicate has a truth value, or null if no index helps. */
  @Nullable Lookup plan(Predicate predicate, boolean wanted) throws IOException {
    if (predicate instanceof ColumnPredicate leaf) {
      return planLeaf(leaf, wanted);
    } else if (predicate instanceof And and) {
      return planOperands(and.operands(), wanted, /* needsAll= */ wanted);
    } else if (compound && predicate instanceof Or or) {
      return planOperands(or.operands(), wanted, /* needsAll= */ !wanted);
    } else if (compound && predicate instanceof Not not) {
      return plan(not.operand(), !wanted);
    }
    return null;
  }

  private @Nullable Lookup planOperands(List<Predicate> operands, boolean wanted, boolean needsAll)
      throws IOException {
    List<Lookup> parts = new ArrayList<>();
    for (Predicate operand : operands) {
      Lookup part = plan(operand, wanted);
      if (part != null) {
        parts.add(part);
      } else if (!needsAll) {
        return null;
      }
    }
    if (parts.isEmpty()) {
      return null;
    }
    return needsAll ? AllLookup.of(parts, parts.size() == operands.size()) : new AnyLookup(parts);
  }

  private @Nullable Lookup planLeaf(ColumnPredicate leaf, boolean wanted) throws IOException {
    for (int i = 0; i < readers.length; i++) {
      Index index = stored.get(i).definition();
      boolean isInverted = index.kind() == Index.Kind.INVERTED;
      if (mayServe(index, leaf) && (inverted || !(isInverted || leaf instanceof Match))) {
        IndexReader reader =
            readers[i] == null ? new IndexReader(stored.get(i), cache, context) : readers[i];
        readers[i] = reader;
        Lookup lookup = planLeaf(leaf, wanted, reader);
        if (lookup != null) {
          invertedLeaves += isInverted ? 1 : 0;
          return lookup;
        }
      }
    }
    return null;
  }

  private static @Nullable Lookup planLeaf(ColumnPredicate leaf, boolean wanted, IndexReader index)
      throws IOException {
    Tokenizer tokenizer = index.directory().tokenizer;
    if (tokenizer == null) {
      return null;
    } else if (leaf instanceof IsNull) {
      return new NullLookup(index, wanted);
    } else if (tokenizer == Tokenizer.NONE) {
      return ValueLookup.of(leaf, wanted, index);
    }
    return leaf instanceof Match match && match.tokenizer() == tokenizer
        ? new WordLookup(match, wanted, index)
        : null;
  }

  /** Whether an index is worth opening for a leaf, going by its definition alone. */
  static boolean mayServe(Index index, ColumnPredicate leaf) {
    if (!index.column().equalsIgnoreCase(leaf.column().name())) {
      return false;
    }
    Tokenizer tokenizer = IndexBuilder.tokenizer(index, leaf.column().type());
    return leaf instanceof IsNull
        || tokenizer == (leaf instanceof Match match ? match.tokenizer() : Tokenizer.NONE);
  }
}
