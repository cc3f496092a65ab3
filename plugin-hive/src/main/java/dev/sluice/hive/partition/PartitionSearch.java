package dev.sluice.hive.partition;

import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.metastore.PartitionInfo;
import dev.sluice.hive.metastore.TableInfo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Finds the partitions of a scan, a batch at a time. Names are pruned here, by the code that judges
 * any statistics, and only the partitions that are left are fetched. No predicate reaches the
 * metastore as text.
 */
public final class PartitionSearch {
  private static final int FIRST_NAMES = 64;
  private static final int FIRST_BATCH = 4;

  private final TableInfo table;
  private final Metastore metastore;
  private final Supplier<PartitionFilter> filter;
  private final Set<String> firstNames = new HashSet<>();
  private Iterator<String> names = Collections.emptyIterator();
  private Phase phase;
  private int batchSize;
  private boolean foundNone;

  /**
   * Asks nothing yet.
   *
   * @param filter asked before each step, since runtime filters may arrive late
   * @param limited whether a few partitions may be enough, so that it pays to start small
   */
  public PartitionSearch(
      TableInfo table, Metastore metastore, Supplier<PartitionFilter> filter, boolean limited) {
    this.table = table;
    this.metastore = metastore;
    this.filter = filter;
    this.phase = limited ? Phase.FIRST_NAMES : Phase.ALL_NAMES;
    this.batchSize = limited ? FIRST_BATCH : Metastore.PARTITION_BATCH;
  }

  /** The names of all partitions that a filter keeps. */
  public static List<String> names(TableInfo table, Metastore metastore, PartitionFilter filter)
      throws IOException {
    return lookUp(table, metastore, filter).stream().filter(filter::keepsName).toList();
  }

  /** The next partitions, or none at the end. */
  public List<PartitionInfo> next() throws IOException {
    while (names.hasNext() || fetchNames()) {
      PartitionFilter current = filter.get();
      List<String> batch = new ArrayList<>();
      while (batch.size() < batchSize && names.hasNext()) {
        String name = names.next();
        if (current.keepsName(name)) {
          batch.add(name);
        }
      }
      List<PartitionInfo> partitions =
          batch.isEmpty() ? List.of() : metastore.partitions(table, batch);
      if (!partitions.isEmpty()) {
        batchSize = Math.min(4 * batchSize, Metastore.PARTITION_BATCH);
        return partitions;
      }
    }
    return List.of();
  }

  /** Whether the table turned out to have no partitions at all. */
  public boolean foundNone() {
    return foundNone;
  }

  private boolean fetchNames() throws IOException {
    if (phase == Phase.DONE) {
      return false;
    }
    PartitionFilter current = filter.get();
    boolean unfiltered = current.conjuncts().isEmpty();
    Collection<String> fetched;
    if (phase == Phase.FIRST_NAMES && unfiltered) {
      fetched = metastore.partitionNames(table, current.lookups().get(0), FIRST_NAMES);
      phase = fetched.size() < FIRST_NAMES ? Phase.DONE : Phase.ALL_NAMES;
      firstNames.addAll(fetched);
    } else {
      fetched = lookUp(table, metastore, current);
      phase = Phase.DONE;
      if (!firstNames.isEmpty()) {
        fetched = fetched.stream().filter(name -> !firstNames.contains(name)).toList();
      }
    }
    foundNone = unfiltered && fetched.isEmpty() && firstNames.isEmpty();
    names = fetched.iterator();
    return true;
  }

  private static Collection<String> lookUp(
      TableInfo table, Metastore metastore, PartitionFilter filter) throws IOException {
    Set<List<String>> lookups = new LinkedHashSet<>();
    filter.lookups().forEach(lookup -> lookups.add(metastore.usableValues(lookup)));
    if (lookups.size() == 1) {
      return metastore.partitionNames(table, lookups.iterator().next(), Metastore.ALL);
    }
    // Answers may overlap, as where the metastore's database ignores case.
    Set<String> names = new LinkedHashSet<>();
    for (List<String> lookup : lookups) {
      names.addAll(metastore.partitionNames(table, lookup, Metastore.ALL));
    }
    return names;
  }

  private enum Phase {
    FIRST_NAMES,
    ALL_NAMES,
    DONE
  }
}
