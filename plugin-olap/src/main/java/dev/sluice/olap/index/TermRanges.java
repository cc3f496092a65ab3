package dev.sluice.olap.index;

import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.InBitmap;
import dev.sluice.spi.predicate.IntegerSet;
import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some terms of an index of whole values, as ascending runs of ordinals. */
final class TermRanges {
  // The start and the end of each run, in turn.
  private int[] bounds = new int[4];
  private int size;
  private int terms;

  private TermRanges() {}

  /**
   * The terms for which a leaf is true, or null if it is of an unknown kind or has too many values.
   */
  static @Nullable TermRanges of(ColumnPredicate leaf, IndexReader index, long maxSearches)
      throws IOException {
    Type type = leaf.column().type();
    int all = index.directory().terms;
    TermRanges ranges = new TermRanges();
    if (leaf instanceof Comparison comparison) {
      int found = index.find(TermKeys.of(type, comparison.value()));
      int from = found < 0 ? -found - 1 : found;
      int to = found < 0 ? from : found + 1;
      ranges.add(0, comparison.operator().holds(-1) ? from : 0);
      ranges.add(from, comparison.operator().holds(0) ? to : from);
      ranges.add(to, comparison.operator().holds(1) ? all : to);
    } else if (leaf instanceof In in && in.values().size() <= maxSearches) {
      for (Object value : in.values()) {
        ranges.addIfFound(index.find(TermKeys.of(type, value)));
      }
    } else if (leaf instanceof Match match && match.tokenizer() == Tokenizer.NONE) {
      ranges.addIfFound(index.find(TermKeys.of(type, match.query())));
    } else if (leaf instanceof InBitmap in && Math.min(all, in.members().size()) <= maxSearches) {
      ranges.addMembers(in.members(), type, index);
    } else {
      return null;
    }
    return ranges;
  }

  int terms() {
    return terms;
  }

  /** The other terms of the index. */
  TermRanges complement(IndexReader index) {
    TermRanges others = new TermRanges();
    for (int i = 0; i <= size; i += 2) {
      others.add(i == 0 ? 0 : bounds[i - 1], i == size ? index.directory().terms : bounds[i]);
    }
    return others;
  }

  /** The terms that are both these and some others. */
  TermRanges intersection(TermRanges others) {
    TermRanges both = new TermRanges();
    int i = 0;
    int j = 0;
    while (i < size && j < others.size) {
      both.add(
          Math.max(bounds[i], others.bounds[j]), Math.min(bounds[i + 1], others.bounds[j + 1]));
      if (bounds[i + 1] < others.bounds[j + 1]) {
        i += 2;
      } else {
        j += 2;
      }
    }
    return both;
  }

  /** How many rows hold one of the terms. */
  long rows(IndexReader index) throws IOException {
    long rows = 0;
    for (int i = 0; i < size; i += 2) {
      rows +=
          bounds[i + 1] - bounds[i] == 1
              ? index.rows(bounds[i]).size()
              : index.rowsBefore(bounds[i + 1]) - index.rowsBefore(bounds[i]);
    }
    return rows;
  }

  List<StoredSet> sets(IndexReader index) throws IOException {
    List<StoredSet> sets = new ArrayList<>();
    for (int i = 0; i < size; i += 2) {
      for (int ordinal = bounds[i]; ordinal < bounds[i + 1]; ordinal++) {
        sets.add(index.rows(ordinal));
      }
    }
    return sets;
  }

  /** Steps through the terms and the members in turn, each skipping to the other. */
  private void addMembers(IntegerSet members, Type type, IndexReader index) throws IOException {
    int ordinal = 0;
    while (ordinal < index.directory().terms) {
      byte[] term = index.term(ordinal);
      if (term.length != Long.BYTES) {
        throw index.damaged("a term is no integer");
      }
      long value = TermKeys.ordered(ByteBuffer.wrap(term).getLong());
      long member = members.ceiling(Math.max(0, value));
      if (member < 0) {
        return;
      } else if (member == value) {
        addIfFound(ordinal++);
      } else {
        int found = index.find(TermKeys.of(type, member));
        ordinal = Math.max(ordinal + 1, found < 0 ? -found - 1 : found);
      }
    }
  }

  private void addIfFound(int ordinal) {
    if (ordinal >= 0) {
      add(ordinal, ordinal + 1);
    }
  }

  private void add(int from, int to) {
    if (from >= to) {
      return;
    }
    terms += to - from;
    if (size > 0 && bounds[size - 1] == from) {
      bounds[size - 1] = to;
      return;
    }
    if (size == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * size);
    }
    bounds[size++] = from;
    bounds[size++] = to;
  }
}
