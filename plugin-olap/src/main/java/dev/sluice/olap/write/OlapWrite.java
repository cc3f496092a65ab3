package dev.sluice.olap.write;

import dev.sluice.olap.catalog.Manifest;
import dev.sluice.olap.catalog.Snapshot;
import dev.sluice.olap.catalog.Staging;
import dev.sluice.olap.catalog.TableStore;
import dev.sluice.olap.file.FileNames;
import dev.sluice.olap.schema.Partition;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.olap.segment.SegmentReader;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.write.Write;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.roaringbitmap.RoaringBitmap;

/**
 * Commits what the writers of one statement staged.
 *
 * <p>Under a unique key, the rows that the new ones replace are found in two steps. Those in the
 * statement's own version are found before the lock is taken. Under the lock, only the segments
 * that have appeared since are searched. That includes a compaction's output, so a row that was
 * moved meanwhile is marked in its new place.
 */
public final class OlapWrite implements Write {
  /** What follows a commit. */
  public interface Completion {
    void committed() throws IOException;
  }

  private final TableStore store;
  private final Manifest read;
  private final WriteHandle.Kind kind;
  private final Staging staging;
  private final Completion completion;

  /** The snapshot must stay open until the write ends. */
  public OlapWrite(Snapshot snapshot, WriteHandle.Kind kind, Completion completion)
      throws IOException {
    this.kind = kind;
    this.completion = completion;
    store = snapshot.store();
    read = snapshot.manifest();
    staging = store.stage();
  }

  @Override
  public byte[] handle() {
    return new WriteHandle(read.tableId(), read.schema(), staging.name(), kind).encode();
  }

  @Override
  public void commit(List<byte[]> fragments) throws IOException {
    List<List<SegmentRef>> runs = new ArrayList<>();
    Map<Long, RoaringBitmap> deleted = new HashMap<>();
    for (byte[] bytes : fragments) {
      Fragment fragment = Fragment.decode(bytes, read.schema());
      runs.addAll(fragment.runs());
      fragment
          .deleted()
          .forEach(
              (id, rows) ->
                  deleted.merge(id, rows, (left, right) -> RoaringBitmap.or(left, right)));
    }
    try (staging;
        SegmentReader reader = store.segments().direct(read.tableId(), read.schema())) {
      Set<String> files = new HashSet<>();
      runs.forEach(run -> run.forEach(segment -> files.addAll(segment.files())));
      checkStaged(files);
      if (files.isEmpty() && !fragments.isEmpty()) {
        staging.closeUnused();
      }
      if (!runs.isEmpty() || !deleted.isEmpty()) {
        commit(runs, deleted, new ReplacedRows(reader));
      }
    }
    completion.committed();
  }

  @Override
  public void abort() {
    staging.close();
  }

  private void commit(
      List<List<SegmentRef>> runs, Map<Long, RoaringBitmap> deleted, ReplacedRows replaced)
      throws IOException {
    Map<Tablet, List<SegmentRef>> newer =
        read.schema().isUnique() ? markWithin(runs, replaced) : Map.of();
    Map<Long, RoaringBitmap> marks = new HashMap<>();
    for (Map.Entry<Tablet, List<SegmentRef>> tablet : newer.entrySet()) {
      for (SegmentRef older : read.segments(tablet.getKey())) {
        RoaringBitmap rows = replaced.in(older, tablet.getValue());
        if (!rows.isEmpty()) {
          marks.put(older.id(), rows);
        }
      }
    }
    store.commit(
        draft -> {
          checkPartitions(runs, draft.schema());
          for (Map.Entry<Long, RoaringBitmap> rows : deleted.entrySet()) {
            if (!draft.deleteLive(rows.getKey(), rows.getValue())) {
              throw conflict("another statement changed some of the same rows first");
            }
          }
          marks.forEach(draft::mark);
          for (Map.Entry<Tablet, List<SegmentRef>> tablet : newer.entrySet()) {
            for (SegmentRef older : draft.base().segments(tablet.getKey())) {
              if (read.predates(older)) {
                draft.mark(older.id(), replaced.in(older, tablet.getValue()));
              }
            }
          }
          runs.forEach(draft::addRun);
          if (kind == WriteHandle.Kind.UPDATE && draft.liveRows() != draft.base().liveRows()) {
            throw SluiceException.userError(
                "The UPDATE would give two rows of "
                    + read.schema().definition().name()
                    + " the same UNIQUE KEY, and one would be lost. Give each row a key of its own, or DELETE the other row first.");
          }
        });
  }

  /** Marks the rows that later runs replace in earlier ones, and returns all segments by tablet. */
  private static Map<Tablet, List<SegmentRef>> markWithin(
      List<List<SegmentRef>> runs, ReplacedRows replaced) throws IOException {
    Map<Tablet, List<SegmentRef>> later = new HashMap<>();
    for (int run = runs.size() - 1; run >= 0; run--) {
      List<SegmentRef> newer =
          later.computeIfAbsent(runs.get(run).get(0).tablet(), tablet -> new ArrayList<>());
      List<SegmentRef> marked = new ArrayList<>();
      for (SegmentRef segment : runs.get(run)) {
        marked.add(segment.deleting(replaced.in(segment, newer)));
      }
      runs.set(run, marked);
      newer.addAll(marked);
    }
    return later;
  }

  /** A writer on a machine that does not share the directory would leave the table unreadable. */
  private void checkStaged(Set<String> files) {
    Path directory = store.segments().files().directory(read.tableId());
    for (String file : files) {
      if (!FileNames.writeOf(file).equals(staging.name())
          || !Files.exists(directory.resolve(file))) {
        throw new SluiceException(
            SluiceException.Kind.NOT_FOUND,
            "The staged file "
                + directory.resolve(file)
                + " is missing. Mount the same olap.data.dir on every machine that writes to the table.");
      }
    }
  }

  private void checkPartitions(List<List<SegmentRef>> runs, TableSchema now) {
    Set<Long> partitions =
        now.partitions().list().stream().map(Partition::id).collect(Collectors.toSet());
    if (!runs.stream().allMatch(run -> partitions.contains(run.get(0).tablet().partitionId()))) {
      throw conflict("one of its partitions was dropped meanwhile");
    }
  }

  private SluiceException conflict(String cause) {
    return new SluiceException(
        SluiceException.Kind.CONFLICT,
        "Cannot change "
            + read.schema().definition().name()
            + ": "
            + cause
            + ". Run the statement again.");
  }
}
