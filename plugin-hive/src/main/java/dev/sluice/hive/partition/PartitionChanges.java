package dev.sluice.hive.partition;

import static java.util.Objects.requireNonNull;

import dev.sluice.hive.files.FileWalk;
import dev.sluice.hive.files.Stores;
import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.metastore.MetastoreErrors;
import dev.sluice.hive.metastore.PartitionInfo;
import dev.sluice.hive.metastore.PartitionNames;
import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.type.Column;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.FileStore;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Adds and drops the partitions of one table. */
public final class PartitionChanges {
  private static final int MAX_WARNINGS = 5;

  private final TableInfo table;
  private final Metastore metastore;
  private final Stores stores;
  private final StatementContext context;
  private int warnings;

  public PartitionChanges(
      TableInfo table, Metastore metastore, Stores stores, StatementContext context) {
    this.table = table;
    this.metastore = metastore;
    this.stores = stores;
    this.context = context;
  }

  /** Adds partitions in batches, and passes over those that someone else added meanwhile. */
  public static void addMissing(
      TableInfo table, List<PartitionInfo> partitions, Metastore metastore) throws IOException {
    for (int from = 0; from < partitions.size(); from += Metastore.PARTITION_BATCH) {
      Map<String, PartitionInfo> missing = new LinkedHashMap<>();
      partitions
          .subList(from, Math.min(partitions.size(), from + Metastore.PARTITION_BATCH))
          .forEach(partition -> missing.put(partition.name(table), partition));
      while (!missing.isEmpty()) {
        try {
          metastore.addPartitions(table, List.copyOf(missing.values()));
          missing.clear();
        } catch (SluiceException e) {
          // Servers report a lost race in several ways, so the test is whether any is there now.
          int before = missing.size();
          for (PartitionInfo added : metastore.partitions(table, List.copyOf(missing.keySet()))) {
            PartitionInfo wanted = missing.remove(added.name(table));
            if (wanted == null || !wanted.location().path().equals(added.location().path())) {
              throw e;
            }
          }
          if (missing.size() == before) {
            throw e;
          }
        }
      }
    }
  }

  /** Adds the partition with some texts for values, which are kept as they are spelt. */
  public void add(Map<String, String> texts, Optional<Location> location) throws IOException {
    List<String> keys = table.partitionColumns().stream().map(Column::name).toList();
    if (keys.isEmpty() || !texts.keySet().equals(Set.copyOf(keys))) {
      throw SluiceException.userError(
          "Cannot add a partition of %s to %s, which is partitioned by %s. Give one value for each partition column."
              .formatted(new TreeSet<>(texts.keySet()), table.name(), keys));
    }
    List<String> values = new ArrayList<>();
    for (Column key : table.partitionColumns()) {
      String text = requireNonNull(texts.get(key.name()));
      if (!PartitionValues.isValid(key.type(), text)) {
        throw SluiceException.userError(
            "'%s' is not a value of partition column %s %s. Correct it."
                .formatted(text, key.name(), key.type()));
      }
      values.add(text);
    }
    Location directory =
        location.orElse(
            table.directory().resolve(PartitionNames.of(table.partitionColumns(), values)));
    FileStore store = stores.of(directory);
    if (store.stat(directory).filter(entry -> !entry.isDirectory()).isPresent()) {
      throw FileWalk.notDirectory(directory);
    }
    store.createDirectories(directory);
    metastore.addPartitions(table, List.of(new PartitionInfo(values, directory, table.storage())));
  }

  /** Drops a partition. Its files go too if they lie in its usual directory of a managed table. */
  public void drop(String name) throws IOException {
    List<PartitionInfo> found =
        table.isPartitioned() ? metastore.partitions(table, List.of(name)) : List.of();
    if (found.isEmpty()) {
      throw MetastoreErrors.noPartition(table.name(), name);
    }
    PartitionInfo partition = found.get(0);
    boolean usual = partition.location().equals(table.directory().resolve(partition.name(table)));
    metastore.dropPartition(table, partition, table.ownsFiles() && usual);
  }

  /**
   * Drops the partitions that lie outside the table's directory, and keeps their files. A server
   * would delete those along with a managed table.
   */
  public void detachOutside() throws IOException {
    if (!table.isPartitioned()) {
      return;
    }
    String inside = table.directory() + "/";
    PartitionFilter all = new PartitionFilter(table.partitionColumns(), List.of());
    PartitionSearch search = new PartitionSearch(table, metastore, () -> all, false);
    for (List<PartitionInfo> some = search.next(); !some.isEmpty(); some = search.next()) {
      for (PartitionInfo partition : some) {
        if (!partition.location().toString().startsWith(inside)) {
          metastore.dropPartition(table, partition, /* deleteFiles= */ false);
        }
      }
    }
  }

  /** Adds a partition for each {@code key=value} directory that has none. Drops nothing. */
  public void repair() throws IOException {
    if (table.isPartitioned()) {
      Map<String, PartitionInfo> found = new LinkedHashMap<>();
      discover(table.directory(), List.of(), found);
      metastore.partitionNames(table).forEach(found::remove);
      addMissing(table, List.copyOf(found.values()), metastore);
    }
  }

  private void discover(Location directory, List<String> values, Map<String, PartitionInfo> found)
      throws IOException {
    if (values.size() == table.partitionColumns().size()) {
      PartitionInfo partition = new PartitionInfo(values, directory, table.storage());
      PartitionInfo twin = found.putIfAbsent(partition.name(table), partition);
      if (twin != null) {
        passOver(directory, "it has the same values as " + twin.location());
      }
      return;
    }
    Column key = table.partitionColumns().get(values.size());
    for (FileEntry entry : FileWalk.children(stores, directory, context)) {
      String[] parts = entry.location().name().split("=", 2);
      if (!entry.isDirectory() && entry.length() == 0) {
        continue;
      }
      if (!entry.isDirectory()
          || parts.length < 2
          || !PartitionNames.unescape(parts[0]).equalsIgnoreCase(key.name())) {
        passOver(entry.location(), "it is not a directory named " + key.name() + "=VALUE");
        continue;
      }
      String value = PartitionNames.unescape(parts[1]);
      if (PartitionValues.isValid(key.type(), value)) {
        discover(
            entry.location(), Stream.concat(values.stream(), Stream.of(value)).toList(), found);
      } else {
        passOver(entry.location(), "'" + value + "' is not a value of type " + key.type());
      }
    }
  }

  private void passOver(Location location, String reason) {
    if (++warnings <= MAX_WARNINGS) {
      context.warn(
          "%s is not a partition of %s: %s. To read it, use ALTER TABLE ... ADD PARTITION ... LOCATION."
              .formatted(location, table.name(), reason));
    }
  }
}
