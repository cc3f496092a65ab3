package dev.sluice.spi.predicate;

import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.Serializable;
import java.util.List;

/**
 * A condition on a row, under SQL's three-valued logic. A row passes only where it is true.
 *
 * <p>The set of kinds is open: a connector treats one that it does not know as "may be true".
 * Values are never null, are exact in the column's type, and have the class that {@link Type.Kind}
 * names. A narrower number, such as an {@link Integer} for a {@link Long}, is widened. {@code
 * toString} gives SQL, for plans.
 *
 * @since 14.0
 */
public interface Predicate extends Serializable {
  /** The columns that the condition reads, each once. */
  List<Column> columns();
}
