package dev.sluice.olap.catalog;

import static java.util.Objects.requireNonNull;

import dev.sluice.olap.file.Extent;
import dev.sluice.olap.schema.Partition;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.segment.SegmentRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.roaringbitmap.RoaringBitmap;

/** The next version of a table, while a commit works it out. */
public final class Draft {
  private final Manifest base;
  private final List<Relocation> earlierMoves;
  private final Map<Long, SegmentRef> segments = new LinkedHashMap<>();
  private TableSchema schema;
  private long nextId;

  /** The moves that this commit makes. */
  final List<Relocation> moves = new ArrayList<>();

  Draft(Manifest base, List<Relocation> earlierMoves) {
    this.base = base;
    this.earlierMoves = earlierMoves;
    schema = base.schema();
    nextId = base.nextId;
    base.segments().forEach(segment -> segments.put(segment.id(), segment));
  }

  /** The latest committed version, which nothing else can change during the commit. */
  public Manifest base() {
    return base;
  }

  public TableSchema schema() {
    return schema;
  }

  /** Changes the schema. The segments and indexes that it has no place for go with the commit. */
  public void setSchema(TableSchema changed) {
    schema = changed;
  }

  public long newId() {
    return nextId++;
  }

  public Optional<SegmentRef> segment(long id) {
    return Optional.ofNullable(segments.get(id));
  }

  public long liveRows() {
    return segments.values().stream().mapToLong(SegmentRef::liveRows).sum();
  }

  /** Replaces the segment of the same id. */
  public void replace(SegmentRef segment) {
    segments.put(segment.id(), segment);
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
    segments.computeIfPresent(id, (key, segment) -> segment.deleting(rows));
  }

  /**
   * Deletes rows that were live in an earlier version, following them through the compactions that
   * this connector has made since.
   *
   * @return false if one of them has been deleted since, or cannot be found
   */
  public boolean deleteLive(long id, RoaringBitmap rows) {
    SegmentRef segment = segments.get(id);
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
          RoaringBitmap.andNot(
              requireNonNull(segments.remove(then.id())).deleted(), then.deleted());
      move.follow(then.id(), since).orElseThrow().forEach(this::mark);
    }
    moves.add(move);
    return true;
  }

  /** {@code onDisk} says whether a file that was retired before has yet to be deleted. */
  Manifest build(java.util.function.Predicate<String> onDisk) {
    Set<Long> partitions =
        schema.partitions().list().stream().map(Partition::id).collect(Collectors.toSet());
    Set<String> signatures =
        schema.definition().indexes().stream().map(schema::signature).collect(Collectors.toSet());
    List<SegmentRef> kept = new ArrayList<>();
    Set<String> unused = new HashSet<>(base.files());
    for (SegmentRef segment : segments.values()) {
      if (segment.liveRows() > 0 && partitions.contains(segment.tablet().partitionId())) {
        SegmentRef trimmed = keepIndexes(segment, signatures);
        kept.add(trimmed);
        trimmed.extents().forEach(extent -> unused.remove(extent.file()));
      }
    }
    Map<String, Long> retired = new HashMap<>(base.retired);
    retired.keySet().removeIf(onDisk.negate());
    unused.forEach(file -> retired.put(file, base.version() + 1));
    return new Manifest(base.tableId(), base.version() + 1, nextId, schema, kept, retired);
  }

  private static SegmentRef keepIndexes(SegmentRef segment, Set<String> signatures) {
    if (signatures.containsAll(segment.indexes().keySet())) {
      return segment;
    }
    Map<String, Extent> indexes = new HashMap<>(segment.indexes());
    indexes.keySet().retainAll(signatures);
    return segment.withExtents(segment.extent(), indexes);
  }
}
