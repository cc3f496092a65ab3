package dev.sluice.olap.catalog;

import dev.sluice.olap.file.BlobWriter;
import dev.sluice.olap.file.Extent;
import dev.sluice.olap.schema.Partition;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.segment.SegmentRef;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.roaringbitmap.RoaringBitmap;

/** The next version of a table, while a commit works it out. */
public final class Draft {
  private final Manifest base;
  private final List<Relocation> earlierMoves;

  /** The segments that differ from the base's, by id. An empty one has been removed. */
  private final Map<Long, Optional<SegmentRef>> changed = new TreeMap<>();

  private TableSchema schema;
  private long nextId;

  /** The moves that this commit makes. */
  final List<Relocation> moves = new ArrayList<>();

  Draft(Manifest base, List<Relocation> earlierMoves) {
    this.base = base;
    this.earlierMoves = earlierMoves;
    schema = base.schema();
    nextId = base.nextId;
  }

  /** The latest committed version, which nothing else can change during the commit. */
  public Manifest base() {
    return base;
  }

  public TableSchema schema() {
    return schema;
  }

  /** Changes the schema. The segments and indexes that it has no place for go with the commit. */
  public void setSchema(TableSchema next) {
    schema = next;
    base.segments().forEach(segment -> changed.putIfAbsent(segment.id(), Optional.of(segment)));
  }

  public long newId() {
    return nextId++;
  }

  public Optional<SegmentRef> segment(long id) {
    Optional<SegmentRef> known = changed.get(id);
    return known != null ? known : base.segment(id);
  }

  public long liveRows() {
    long rows = base.liveRows();
    for (long id : changed.keySet()) {
      rows +=
          segment(id).map(SegmentRef::liveRows).orElse(0)
              - base.segment(id).map(SegmentRef::liveRows).orElse(0);
    }
    return rows;
  }

  /** Replaces the segment of the same id. */
  public void replace(SegmentRef segment) {
    changed.put(segment.id(), Optional.of(segment));
  }

  /** Adds staged segments as a run, and returns them with their ids. */
  public List<SegmentRef> addRun(List<SegmentRef> staged) {
    long run = nextId;
    List<SegmentRef> added = new ArrayList<>();
    for (SegmentRef segment : staged) {
      added.add(segment.withIds(newId(), run));
    }
    added.forEach(this::replace);
    return added;
  }

  /** Marks some rows of a segment as deleted, if it is still there. */
  public void mark(long id, RoaringBitmap rows) {
    if (!rows.isEmpty()) {
      segment(id).ifPresent(segment -> replace(segment.deleting(rows)));
    }
  }

  /**
   * Deletes rows that were live in an earlier version, following them through the compactions that
   * this connector has made since.
   *
   * @return false if one of them has been deleted since, or cannot be found
   */
  public boolean deleteLive(long id, RoaringBitmap rows) {
    SegmentRef segment = segment(id).orElse(null);
    if (segment != null) {
      boolean live = !RoaringBitmap.intersects(segment.deleted(), rows);
      mark(id, rows);
      return live;
    }
    for (Relocation move : earlierMoves) {
      Optional<Map<Long, RoaringBitmap>> moved = move.follow(id, rows);
      if (moved.isPresent()) {
        return moved.get().entrySet().stream()
            .allMatch(to -> deleteLive(to.getKey(), to.getValue()));
      }
    }
    return false;
  }

  /**
   * Replaces some runs with the result of merging them, and carries over the marks that writes have
   * made on them meanwhile.
   *
   * @param inputs the runs as the merge read them
   * @param places for each input, the places in the output of its live rows
   * @return false, changing nothing, if one of the inputs' segments is gone or has changed tier
   */
  public boolean replaceRuns(
      List<List<SegmentRef>> inputs, List<RoaringBitmap> places, List<SegmentRef> output) {
    List<SegmentRef> read = inputs.stream().flatMap(List::stream).toList();
    if (!read.stream()
        .allMatch(
            then -> segment(then.id()).filter(now -> now.isCold() == then.isCold()).isPresent())) {
      return false;
    }
    Relocation move = new Relocation(base.version() + 1, inputs, places, addRun(output));
    for (SegmentRef then : read) {
      RoaringBitmap since =
          RoaringBitmap.andNot(segment(then.id()).orElseThrow().deleted(), then.deleted());
      changed.put(then.id(), Optional.empty());
      move.follow(then.id(), since).orElseThrow().forEach(this::mark);
    }
    moves.add(move);
    return true;
  }

  /** Moves every blob that the manifest holds to a data file. */
  void spill(BlobWriter file) throws IOException {
    base.segments().forEach(segment -> changed.putIfAbsent(segment.id(), Optional.of(segment)));
    for (SegmentRef segment : changed.values().stream().flatMap(Optional::stream).toList()) {
      Map<Extent, Extent> moved = new HashMap<>();
      for (Extent extent : segment.extents()) {
        Optional<byte[]> held = extent.heldBytes();
        if (held.isPresent()) {
          moved.put(extent, file.append(out -> out.write(held.get())));
        }
      }
      if (!moved.isEmpty()) {
        replace(segment.moved(extent -> moved.getOrDefault(extent, extent)));
      }
    }
  }

  /** The difference from the base. Segments with no live row or no partition go. */
  Edit toEdit() {
    Set<Long> partitions =
        schema.partitions().list().stream().map(Partition::id).collect(Collectors.toSet());
    Set<String> signatures =
        schema.definition().indexes().stream().map(schema::signature).collect(Collectors.toSet());
    List<SegmentRef> put = new ArrayList<>();
    Map<Long, RoaringBitmap> marks = new HashMap<>();
    List<Long> removed = new ArrayList<>();
    for (long id : changed.keySet()) {
      SegmentRef before = base.segment(id).orElse(null);
      SegmentRef after =
          segment(id)
              .filter(now -> now.liveRows() > 0 && partitions.contains(now.tablet().partitionId()))
              .map(now -> keepIndexes(now, signatures))
              .orElse(null);
      if (after == null) {
        base.segment(id).ifPresent(gone -> removed.add(id));
      } else if (before == null
          || !before.extent().equals(after.extent())
          || !before.indexes().equals(after.indexes())) {
        put.add(after);
      } else if (after.liveRows() < before.liveRows()) {
        marks.put(id, RoaringBitmap.andNot(after.deleted(), before.deleted()));
      }
    }
    return new Edit(
        base.version() + 1,
        nextId,
        Optional.of(schema).filter(now -> !now.equals(base.schema())),
        put,
        marks,
        removed);
  }

  private static SegmentRef keepIndexes(SegmentRef segment, Set<String> signatures) {
    if (signatures.containsAll(segment.indexes().keySet())) {
      return segment;
    }
    Map<String, Extent> indexes = new HashMap<>(segment.indexes());
    indexes.keySet().retainAll(signatures);
    return segment.withIndexes(indexes);
  }
}
