package dev.sluice.olap.schema;

import dev.sluice.spi.type.ValueText;
import java.util.Optional;

/**
 * One range partition, or the single partition of a table that declares none. The bounds are in the
 * text of {@link ValueText}.
 *
 * @param id never reused within a table
 * @param from the least value, or empty if it has no lower bound and so takes NULL too
 * @param lessThan the first value past it, or empty if it has no upper bound
 */
public record Partition(long id, String name, Optional<String> from, Optional<String> lessThan) {
  static final Partition WHOLE_TABLE = new Partition(0, "", Optional.empty(), Optional.empty());
}
