package dev.sluice.spi.table;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.type.ValueText;
import java.util.List;
import java.util.Optional;

/**
 * The division of a table's rows by what some columns hold. Later versions may add kinds.
 *
 * @since 14.0
 */
public interface Partitioning {
  /** The columns that decide a row's partition. */
  List<String> columns();

  /** A partition for each distinct combination of values. */
  record ByValue(List<String> columns) implements Partitioning {
    public ByValue {
      columns = List.copyOf(columns);
    }
  }

  /** Named ranges of one column, in ascending order. */
  record ByRange(String column, List<Range> ranges) implements Partitioning {
    public ByRange {
      requireNonNull(column, "column");
      ranges = List.copyOf(ranges);
    }

    @Override
    public List<String> columns() {
      return List.of(column);
    }
  }

  /**
   * One range partition.
   *
   * @param lessThan the first value past it, as {@link ValueText} reads it; empty for {@code
   *     MAXVALUE}
   */
  record Range(String name, Optional<String> lessThan) {
    public Range {
      requireNonNull(name, "name");
      requireNonNull(lessThan, "lessThan");
    }
  }
}
