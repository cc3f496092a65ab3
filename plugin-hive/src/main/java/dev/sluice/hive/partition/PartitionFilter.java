package dev.sluice.hive.partition;

import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.metastore.PartitionNames;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.InBitmap;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.predicate.Statistics;
import dev.sluice.spi.predicate.ValueRange;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What some conjuncts say about a table's partitions. Safe for any thread. */
public final class PartitionFilter {
  /** The most calls into which an IN list turns, before one call for all names is cheaper. */
  private static final int MAX_LOOKUPS = 16;

  private final List<Column> keys;
  private final Map<String, Integer> positions = new HashMap<>();
  private final List<Predicate> conjuncts = new ArrayList<>();

  /** Threads may overwrite each other's entries, which costs only a second parse. */
  private final @Nullable Parsed[] latest;

  public PartitionFilter(List<Column> keys, List<Predicate> conjuncts) {
    this.keys = keys;
    this.latest = new Parsed[keys.size()];
    for (int i = 0; i < keys.size(); i++) {
      positions.put(keys.get(i).name(), i);
    }
    if (!keys.isEmpty()) {
      for (Predicate conjunct : conjuncts) {
        if (conjunct.columns().stream().anyMatch(this::isKey)) {
          this.conjuncts.add(conjunct);
        }
      }
    }
  }

  /** This filter with more conjuncts. */
  public PartitionFilter and(List<Predicate> more) {
    return more.isEmpty()
        ? this
        : new PartitionFilter(keys, Stream.concat(conjuncts.stream(), more.stream()).toList());
  }

  /** The conjuncts that bear on partitions. */
  public List<Predicate> conjuncts() {
    return Collections.unmodifiableList(conjuncts);
  }

  /** Whether a partition's values alone settle a conjunct, so that all rows kept pass it. */
  public boolean decides(Predicate conjunct) {
    return conjuncts.contains(conjunct) && isExact(conjunct);
  }

  public boolean keepsName(String name) {
    return conjuncts.isEmpty() || keeps(PartitionNames.values(name));
  }

  /** False only if no row of the partition with these stored texts can pass. */
  public boolean keeps(List<String> values) {
    Statistics partition =
        column -> {
          Integer position = positions.get(column.name());
          return position == null ? ValueRange.UNKNOWN : range(position, values.get(position));
        };
    return partition.mayMatch(conjuncts);
  }

  /**
   * Arguments for {@link Metastore#partitionNames} that between them find every partition kept.
   * Only strings narrow the search: a number or date has many spellings, such as 1 and 01.
   */
  List<List<String>> lookups() {
    List<List<String>> lookups = List.of(Collections.nCopies(keys.size(), ""));
    for (int position = 0; position < keys.size(); position++) {
      List<Object> choices = choices(keys.get(position));
      if (!choices.isEmpty() && lookups.size() * choices.size() <= MAX_LOOKUPS) {
        List<List<String>> narrower = new ArrayList<>();
        for (List<String> lookup : lookups) {
          for (Object choice : choices) {
            List<String> values = new ArrayList<>(lookup);
            values.set(position, (String) choice);
            narrower.add(values);
          }
        }
        lookups = narrower;
      }
    }
    return lookups;
  }

  /** Names come in order, so a key often has the text that it had in the name before. */
  private ValueRange range(int position, String text) {
    Parsed known = latest[position];
    if (known == null || !known.text().equals(text)) {
      Object value = PartitionValues.parse(keys.get(position).type(), text);
      known = new Parsed(text, ValueRange.exactly(value));
      latest[position] = known;
    }
    return known.range();
  }

  private List<Object> choices(Column key) {
    for (Predicate conjunct : conjuncts) {
      if (key.type().kind() == Type.Kind.VARCHAR
          && conjunct instanceof ColumnPredicate leaf
          && leaf.column().name().equals(key.name())) {
        if (leaf instanceof Comparison comparison
            && comparison.operator() == Comparison.Operator.EQUAL) {
          return List.of(comparison.value());
        } else if (leaf instanceof In in && in.values().size() <= MAX_LOOKUPS) {
          return in.values();
        }
      }
    }
    return List.of();
  }

  private boolean isExact(Predicate predicate) {
    if (predicate instanceof Not not) {
      return isExact(not.operand());
    } else if (predicate instanceof And and) {
      return and.operands().stream().allMatch(this::isExact);
    } else if (predicate instanceof Or or) {
      return or.operands().stream().allMatch(this::isExact);
    }
    return (predicate instanceof Comparison
            || predicate instanceof In
            || predicate instanceof IsNull
            || predicate instanceof InBitmap)
        && isKey(((ColumnPredicate) predicate).column());
  }

  private boolean isKey(Column column) {
    return positions.containsKey(column.name());
  }

  private record Parsed(String text, ValueRange range) {}
}
