package dev.sluice.runtime.hash;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Type;

/** Which types have the order and equality that grouping, joining and sorting need. */
public final class Orderable {
  private Orderable() {}

  /** Refuses a type that is, or holds, a map. */
  public static void check(Type type) {
    if (type.kind() == Type.Kind.MAP) {
      throw SluiceException.userError(
          "Cannot compare, group or sort values of type "
              + type
              + ": maps have no order. Use the value of one key instead.");
    }
    type.fields().forEach(field -> check(field.type()));
  }
}
