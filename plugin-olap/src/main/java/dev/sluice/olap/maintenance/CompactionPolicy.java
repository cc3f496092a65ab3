package dev.sluice.olap.maintenance;

import dev.sluice.olap.catalog.Manifest;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.olap.segment.RunMerger;
import dev.sluice.olap.segment.SegmentRef;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses the runs of a tablet that are worth merging. */
final class CompactionPolicy {
  /** Background compaction merges runs of like size once there are this many. */
  static final int CROWDED_RUNS = 10;

  /** A merge remembers where each row went, in up to two bytes a row. */
  private static final long MAX_MERGE_ROWS = 1 << 25;

  /**
   * A run is of like size if it is at most this many times as large as all smaller ones together.
   */
  private static final int SIZE_RATIO = 2;

  /** Runs are all of like size up to this many rows. */
  private static final int TINY_ROWS = 1024;

  private static final int MIN_SPARSE_FILE_BYTES = 64 << 10;

  private final Manifest manifest;
  private final Set<String> sparseFiles = new HashSet<>();

  /** {@code directory} holds the table's files. */
  CompactionPolicy(Manifest manifest, Path directory) {
    this.manifest = manifest;
    Map<String, Long> liveBytes = new HashMap<>();
    manifest
        .segments()
        .forEach(
            segment ->
                segment
                    .extents()
                    .forEach(
                        extent ->
                            liveBytes.merge(extent.file(), (long) extent.length(), Long::sum)));
    liveBytes.forEach(
        (file, live) -> {
          long length = directory.resolve(file).toFile().length();
          if (length >= MIN_SPARSE_FILE_BYTES && 2 * live < length) {
            sparseFiles.add(file);
          }
        });
  }

  /** As many of a tablet's runs as one merge takes, or none if that would change nothing. */
  List<List<SegmentRef>> thorough(Tablet tablet) {
    List<List<SegmentRef>> runs = smallestFirst(tablet, true);
    List<List<SegmentRef>> fitting = fitting(runs);
    return oldestFirst(
        fitting.size() > 1
            ? fitting
            : fitting(runs.stream().filter(run -> isWasteful(run, 0)).toList()));
  }

  /** The local runs of a tablet whose merge repays its cost, which may be none. */
  List<List<SegmentRef>> worthwhile(Tablet tablet) {
    List<List<SegmentRef>> runs = smallestFirst(tablet, false);
    for (int first = 0; first + CROWDED_RUNS <= runs.size(); first++) {
      long rows = Math.max(TINY_ROWS, liveRows(runs.get(first)));
      int end = first + 1;
      for (; end < runs.size() && liveRows(runs.get(end)) <= SIZE_RATIO * rows; end++) {
        rows += liveRows(runs.get(end));
      }
      List<List<SegmentRef>> alike = fitting(runs.subList(0, end));
      if (end - first >= CROWDED_RUNS && alike.size() > 1) {
        return oldestFirst(alike);
      }
    }
    return oldestFirst(fitting(runs.stream().filter(run -> isWasteful(run, 0.25)).toList()));
  }

  /**
   * Whether more than a share of a run's rows are deleted, or it keeps a mostly dead file alive.
   */
  private boolean isWasteful(List<SegmentRef> run, double deletedShare) {
    return liveRows(run) < (1 - deletedShare) * run.stream().mapToLong(SegmentRef::rows).sum()
        || run.stream()
            .flatMap(segment -> segment.extents().stream())
            .anyMatch(extent -> sparseFiles.contains(extent.file()));
  }

  private List<List<SegmentRef>> smallestFirst(Tablet tablet, boolean coldToo) {
    return manifest.runs(tablet).stream()
        .filter(run -> coldToo || run.stream().noneMatch(SegmentRef::isCold))
        .sorted(Comparator.comparingLong(CompactionPolicy::liveRows))
        .toList();
  }

  private static List<List<SegmentRef>> fitting(List<List<SegmentRef>> runs) {
    int count = 0;
    for (long rows = 0; count < Math.min(runs.size(), RunMerger.MAX_RUNS); count++) {
      rows += liveRows(runs.get(count));
      if (rows > MAX_MERGE_ROWS && count > 0) {
        break;
      }
    }
    return runs.subList(0, count);
  }

  private static List<List<SegmentRef>> oldestFirst(List<List<SegmentRef>> runs) {
    return runs.stream().sorted(Comparator.comparingLong(run -> run.get(0).run())).toList();
  }

  private static long liveRows(List<SegmentRef> run) {
    return run.stream().mapToLong(SegmentRef::liveRows).sum();
  }
}
