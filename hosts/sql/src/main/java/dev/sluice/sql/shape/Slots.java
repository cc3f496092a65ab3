package dev.sluice.sql.shape;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * How a plan takes the arguments of its shape.
 *
 * @param sources for each argument, the one that the plan reads in its place: itself, another that
 *     had the same value, or {@link #FIXED}
 */
public record Slots(List<Integer> sources) {
  /** Marks an argument whose value the plan was made for. */
  public static final int FIXED = -1;

  /** Whether the arguments that share a slot are equal in this query too. */
  public boolean fit(Shape shape) {
    List<Argument> arguments = shape.arguments();
    for (int i = 0; i < sources.size(); i++) {
      int source = sources.get(i);
      if (source != FIXED
          && source != i
          && !Objects.equals(arguments.get(source).value(), arguments.get(i).value())) {
        return false;
      }
    }
    return true;
  }

  /** The arguments whose values a plan relies on. */
  public List<Argument> fixed(Shape shape) {
    List<Argument> fixed = new ArrayList<>();
    for (int i = 0; i < sources.size(); i++) {
      if (sources.get(i) == FIXED) {
        fixed.add(shape.arguments().get(i));
      }
    }
    return fixed;
  }
}
