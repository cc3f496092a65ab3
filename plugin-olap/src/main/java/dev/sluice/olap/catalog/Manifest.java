package dev.sluice.olap.catalog;

import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.file.FileNames;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.olap.segment.SegmentRef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.pcollections.PMap;
import org.pcollections.TreePMap;

/**
 * One version of a table. Immutable. It shares its maps with the version before, so making it costs
 * what changed, and not what the table holds.
 */
public final class Manifest {
  private final String tableId;
  private final long version;
  private final TableSchema schema;
  private final SegmentSet segments;

  /** The next id for a segment or partition. */
  final long nextId;

  /** The files that only earlier versions use, each with the first version that does not. */
  final PMap<String, Long> retired;

  /**
   * The version to lease in order to read this one. No segment or file has gone since, so a run of
   * inserts shares one lease.
   */
  final long leaseVersion;

  private Manifest(
      String tableId,
      Edit edit,
      TableSchema schema,
      SegmentSet segments,
      PMap<String, Long> retired,
      long leaseVersion) {
    this.tableId = tableId;
    this.schema = schema;
    this.segments = segments;
    this.retired = retired;
    this.leaseVersion = leaseVersion;
    version = edit.version();
    nextId = edit.nextId();
  }

  /** The first version of a new table. */
  static Manifest empty(TableSchema schema) {
    long nextId = schema.partitions().list().size() + 1L;
    return of(
        FileNames.randomId(),
        new Edit(1, nextId, Optional.of(schema), List.of(), Map.of(), List.of()),
        Map.of());
  }

  /** The version that an edit makes from nothing. */
  static Manifest of(String tableId, Edit whole, Map<String, Long> retired) {
    return new Manifest(
        tableId,
        whole,
        whole.schema().orElseThrow(),
        SegmentSet.EMPTY.after(whole, file -> {}),
        TreePMap.from(retired),
        whole.version());
  }

  /** The edit that makes this version from nothing. */
  Edit whole() {
    return new Edit(version, nextId, Optional.of(schema), segments(), Map.of(), List.of());
  }

  /** The next version. */
  Manifest after(Edit edit) {
    Decoder.check(edit.version() == version + 1, "a commit is out of order");
    Map<String, Long> unused = new HashMap<>();
    return new Manifest(
        tableId,
        edit,
        edit.schema().orElse(schema),
        segments.after(edit, file -> unused.put(file, edit.version())),
        retired.plusAll(unused),
        unused.isEmpty() && edit.removed().isEmpty() ? leaseVersion : edit.version());
  }

  /** This version as a new manifest file has it, with the retired files that are still there. */
  Manifest restated(Predicate<String> onDisk) {
    PMap<String, Long> left =
        retired.minusAll(retired.keySet().stream().filter(onDisk.negate()).toList());
    return new Manifest(tableId, whole(), schema, segments, left, version);
  }

  /** Names the table's directory. A table that is dropped and created again has another. */
  public String tableId() {
    return tableId;
  }

  public long version() {
    return version;
  }

  public TableSchema schema() {
    return schema;
  }

  /** All segments, oldest first. */
  public Collection<SegmentRef> segments() {
    return segments.byId().values();
  }

  /** A tablet's segments, oldest first, in a list that the caller only reads. */
  public List<SegmentRef> segments(Tablet tablet) {
    List<SegmentRef> own = segments.byTablet().get(tablet);
    return own == null ? List.of() : own;
  }

  Optional<SegmentRef> segment(long id) {
    return Optional.ofNullable(segments.byId().get(id));
  }

  /** The tablets that have segments, in order. */
  public Set<Tablet> tablets() {
    return segments.byTablet().keySet();
  }

  /** A tablet's segments by run, oldest first. */
  public List<List<SegmentRef>> runs(Tablet tablet) {
    Map<Long, List<SegmentRef>> runs = new LinkedHashMap<>();
    segments(tablet)
        .forEach(
            segment -> runs.computeIfAbsent(segment.run(), run -> new ArrayList<>()).add(segment));
    return List.copyOf(runs.values());
  }

  /** The names of the data files that this version reads. */
  public Set<String> files() {
    return segments.fileUses().keySet();
  }

  public boolean hasColdFiles() {
    return segments.coldUses() > 0;
  }

  public long liveRows() {
    return segments.liveRows();
  }

  /** Whether a segment was committed after this version. */
  public boolean predates(SegmentRef segment) {
    return segment.id() >= nextId;
  }
}
