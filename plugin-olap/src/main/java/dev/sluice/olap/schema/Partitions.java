package dev.sluice.olap.schema;

import static java.util.Objects.requireNonNull;

import dev.sluice.olap.column.StoredForm;
import dev.sluice.olap.column.StoredOrder;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.Layout;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.predicate.Statistics;
import dev.sluice.spi.predicate.ValueRange;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import dev.sluice.spi.type.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table's partitions in ascending order, with gaps where some were dropped. Immutable. */
public final class Partitions {
  /** What {@link #indexOf} gives for a value that no partition takes. */
  public static final int NONE = -1;

  private final @Nullable Column column;
  private final List<Partition> list;
  private final List<ValueRange> ranges = new ArrayList<>();

  /** The bounds in stored form. A missing bound is NULL. */
  private final Vector froms;

  private final Vector limits;

  Partitions(@Nullable Column column, List<Partition> list) {
    this.column = column;
    this.list = List.copyOf(list);
    Type type = column == null ? Type.INT : column.type();
    List<@Nullable Object> lows = new ArrayList<>();
    List<@Nullable Object> highs = new ArrayList<>();
    for (Partition partition : list) {
      Object low = partition.from().map(this::parse).orElse(null);
      Object high = partition.lessThan().map(this::parse).orElse(null);
      lows.add(low);
      highs.add(high);
      ranges.add(
          new ValueRange(low, high == null ? null : greatestBelow(type, high), low == null, true));
    }
    froms = StoredForm.storeKeys(type, lows);
    limits = StoredForm.storeKeys(type, highs);
  }

  /** The partitions that a new table declares. */
  static Partitions declared(Column column, List<Partitioning.Range> ranges) {
    Partitions parser = new Partitions(column, List.of());
    List<Partition> list = new ArrayList<>();
    Set<String> names = new HashSet<>();
    Optional<String> from = Optional.empty();
    for (Partitioning.Range range : ranges) {
      if (!names.add(range.name().toLowerCase(Locale.ROOT))) {
        throw nameTaken(range);
      } else if (!list.isEmpty() && !parser.isBelow(from, range.lessThan())) {
        throw SluiceException.userError(
            "Partition "
                + range.name()
                + " does not end above the one before it. List partitions in ascending order.");
      }
      list.add(new Partition(list.size(), range.name(), from, range.lessThan()));
      from = range.lessThan();
    }
    return new Partitions(column, list);
  }

  public List<Partition> list() {
    return list;
  }

  /** The place in {@link #list()} of the partition of a row of a flat stored vector, or NONE. */
  public int indexOf(Vector values, int row) {
    int index = StoredOrder.firstPast(froms, 0, list.size(), values, row, false) - 1;
    return index >= 0
            && (limits.isNull(index) || StoredOrder.compare(values, row, limits, index) < 0)
        ? index
        : NONE;
  }

  /** Whether the partition at a place may hold a row that passes some conjuncts. */
  public boolean mayMatch(int index, List<Predicate> conjuncts) {
    Column own = column;
    if (own == null) {
      return true;
    }
    Statistics statistics =
        other -> other.name().equals(own.name()) ? ranges.get(index) : ValueRange.UNKNOWN;
    return statistics.mayMatch(conjuncts);
  }

  /** These partitions and one more, which starts where the one below it ends. */
  public Partitions plus(long id, Partitioning.Range range) {
    checkPartitioned();
    if (list.stream().anyMatch(other -> other.name().equalsIgnoreCase(range.name()))) {
      throw nameTaken(range);
    }
    int at = 0;
    while (at < list.size() && isBelow(list.get(at).lessThan(), range.lessThan())) {
      at++;
    }
    if (at < list.size()
        && (list.get(at).from().isEmpty() || isBelow(list.get(at).from(), range.lessThan()))) {
      throw SluiceException.userError(
          "Partition "
              + range.name()
              + " would overlap partition "
              + list.get(at).name()
              + ". Give it a bound that no partition covers.");
    }
    List<Partition> changed = new ArrayList<>(list);
    changed.add(
        at,
        new Partition(
            id,
            range.name(),
            at == 0 ? Optional.empty() : list.get(at - 1).lessThan(),
            range.lessThan()));
    return new Partitions(column, changed);
  }

  /** These partitions without one. Its range becomes a gap. */
  public Partitions minus(String name) {
    checkPartitioned();
    List<Partition> kept =
        list.stream().filter(other -> !other.name().equalsIgnoreCase(name)).toList();
    if (kept.size() == list.size()) {
      throw new SluiceException(
          SluiceException.Kind.NOT_FOUND,
          "There is no partition " + name + ". SHOW PARTITIONS lists them.");
    }
    return new Partitions(column, kept);
  }

  /** Compares two bounds, taking an empty one as the greatest. */
  private boolean isBelow(Optional<String> left, Optional<String> right) {
    return left.isPresent()
        && (right.isEmpty() || Values.compare(parse(left.get()), parse(right.get())) < 0);
  }

  private Object parse(String bound) {
    Column own = requireNonNull(column);
    return ValueText.parse(own.type(), bound)
        .orElseThrow(
            () ->
                SluiceException.userError(
                    "The partition bound '"
                        + bound
                        + "' is not a value of column "
                        + own.name()
                        + " "
                        + own.type()
                        + ". Correct it."));
  }

  private void checkPartitioned() {
    if (column == null) {
      throw SluiceException.userError(
          "The table is not partitioned. Only a table created with PARTITION BY RANGE has partitions to add or drop.");
    }
  }

  /** An inclusive bound for values below a limit, which is tight where values are discrete. */
  private static Object greatestBelow(Type type, Object limit) {
    if (Layout.of(StoredForm.of(type)) != Layout.LONG || type.isFloating()) {
      return limit;
    }
    long stored = Values.toLong(type, limit);
    return stored == Long.MIN_VALUE || type.kind() == Type.Kind.BOOLEAN
        ? limit
        : Values.fromLong(type, stored - 1);
  }

  private static SluiceException nameTaken(Partitioning.Range range) {
    return new SluiceException(
        SluiceException.Kind.ALREADY_EXISTS,
        "There is already a partition " + range.name() + ". Choose another name.");
  }
}
