package dev.sluice.runtime.expression;

import static java.util.Objects.requireNonNull;

import dev.sluice.runtime.filter.Selections;
import dev.sluice.runtime.filter.ValueCheck;
import dev.sluice.runtime.filter.VectorFilter;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the strings that match their pattern, or that do not. It serves one lane. */
final class LikeFilter {
  private final boolean wanted;
  private List<@Nullable Object> lastPattern = List.of();
  private @Nullable VectorFilter filter;

  LikeFilter(boolean wanted) {
    this.wanted = wanted;
  }

  /** The operands are the strings, the patterns and, if there are any, the escape characters. */
  Selection select(List<Vector> operands) {
    Vector strings = operands.get(0);
    List<Vector> patterns = operands.subList(1, operands.size());
    if (strings.size() > 0 && patterns.stream().allMatch(ConstantVector.class::isInstance)) {
      return select(strings, patterns, 0);
    }
    boolean[] passes = new boolean[strings.size()];
    for (int row = 0; row < passes.length; row++) {
      passes[row] = select(strings.gather(new int[] {row}, 1), patterns, row).size() > 0;
    }
    return Selections.flagged(passes, true, passes.length);
  }

  private Selection select(Vector strings, List<Vector> patterns, int row) {
    List<@Nullable Object> pattern = new ArrayList<>(2);
    patterns.forEach(part -> pattern.add(part.get(row)));
    if (pattern.contains(null)) {
      return Selection.prefix(0);
    }
    if (filter == null || !pattern.equals(lastPattern)) {
      String escape = pattern.size() > 1 ? (String) pattern.get(1) : null;
      filter =
          new VectorFilter(
              ValueCheck.ofBytes(new LikePattern((String) requireNonNull(pattern.get(0)), escape)),
              wanted);
      lastPattern = pattern;
    }
    return filter.select(strings);
  }
}
