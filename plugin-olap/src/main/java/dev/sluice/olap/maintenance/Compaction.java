package dev.sluice.olap.maintenance;

import dev.sluice.olap.catalog.Manifest;
import dev.sluice.olap.catalog.Snapshot;
import dev.sluice.olap.catalog.Staging;
import dev.sluice.olap.catalog.TableStore;
import dev.sluice.olap.file.DataFileWriter;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.olap.segment.RunMerger;
import dev.sluice.olap.segment.RunWriter;
import dev.sluice.olap.segment.SegmentReader;
import dev.sluice.olap.segment.SegmentRef;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * Merges runs, in rounds. A round reads one version, merges the runs of some tablets and commits
 * them together, which bounds its memory and the work that a crash loses. Writes go on meanwhile.
 */
public final class Compaction {
  private static final long ROUND_BYTES = 256 << 20;
  private static final long ROUND_ROWS = 1 << 24;

  private record Merge(
      List<List<SegmentRef>> inputs, List<RoaringBitmap> places, List<SegmentRef> output) {}

  private final TableStore store;
  private final long budget;
  private final Progress progress;

  /** A segment ends once it takes {@code budget} bytes of memory. */
  public Compaction(TableStore store, long budget, Progress progress) {
    this.store = store;
    this.budget = budget;
    this.progress = progress;
  }

  /** Merges each tablet into as few runs as it can have, with no deleted rows. */
  public void runThoroughly() throws IOException {
    run(CompactionPolicy::thorough);
  }

  /** Makes the merges that repay their cost. */
  public void runWhereWorthwhile() throws IOException {
    run(CompactionPolicy::worthwhile);
  }

  private void run(BiFunction<CompactionPolicy, Tablet, List<List<SegmentRef>>> choose)
      throws IOException {
    // Each tablet is allowed the merges that its runs at the start need, so that a stream of
    // writes cannot keep this going for ever.
    Map<Tablet, Integer> mergesLeft = new LinkedHashMap<>();
    try (Snapshot start = store.snapshot().orElseThrow(store::dropped)) {
      Manifest manifest = start.manifest();
      manifest
          .tablets()
          .forEach(tablet -> mergesLeft.put(tablet, 2 + manifest.runs(tablet).size() / 2));
    }
    for (boolean merged = true; merged; ) {
      try (Snapshot snapshot = store.snapshot().orElseThrow(store::dropped)) {
        CompactionPolicy policy =
            new CompactionPolicy(
                snapshot.manifest(), store.segments().files().directory(store.tableId()));
        merged = round(snapshot.manifest(), mergesLeft, tablet -> choose.apply(policy, tablet));
      }
      store.sweep();
    }
  }

  private boolean round(
      Manifest manifest,
      Map<Tablet, Integer> mergesLeft,
      Function<Tablet, List<List<SegmentRef>>> choose)
      throws IOException {
    List<List<List<SegmentRef>>> chosen = new ArrayList<>();
    long bytes = 0;
    long rows = 0;
    for (Map.Entry<Tablet, Integer> tablet : mergesLeft.entrySet()) {
      List<List<SegmentRef>> runs =
          tablet.getValue() > 0 && bytes < ROUND_BYTES && rows < ROUND_ROWS
              ? choose.apply(tablet.getKey())
              : List.of();
      if (!runs.isEmpty()) {
        tablet.setValue(
            runs.size() == manifest.runs(tablet.getKey()).size() ? 0 : tablet.getValue() - 1);
        chosen.add(runs);
        bytes +=
            runs.stream()
                .flatMap(List::stream)
                .mapToLong(segment -> segment.extent().length())
                .sum();
        rows += runs.stream().flatMap(List::stream).mapToLong(SegmentRef::rows).sum();
      }
    }
    if (chosen.isEmpty()) {
      return false;
    }
    try (Staging staging = store.stage();
        DataFileWriter local = staging.newWriter(false);
        DataFileWriter cold = staging.newWriter(true);
        SegmentReader reader = store.segments().direct(store.tableId(), manifest.schema())) {
      List<Merge> merges = new ArrayList<>();
      for (List<List<SegmentRef>> runs : chosen) {
        merges.add(
            merge(
                reader,
                runs,
                runs.stream().flatMap(List::stream).anyMatch(SegmentRef::isCold) ? cold : local));
      }
      local.sync();
      cold.sync();
      store.commit(
          draft -> {
            for (Merge merge : merges) {
              if (!draft.replaceRuns(merge.inputs(), merge.places(), merge.output())) {
                // Another change got there first, and this output is never listed.
                mergesLeft.merge(merge.inputs().get(0).get(0).tablet(), 1, Math::max);
              }
            }
          });
    }
    return true;
  }

  private Merge merge(SegmentReader reader, List<List<SegmentRef>> runs, DataFileWriter file)
      throws IOException {
    List<RoaringBitmap> places = Stream.generate(RoaringBitmap::new).limit(runs.size()).toList();
    RunMerger.Listener listener =
        new RunMerger.Listener() {
          private int place;

          @Override
          public void took(int run) {
            places.get(run).add(place++);
          }

          @Override
          public void holds(long bytes) {
            progress.holds(bytes);
          }
        };
    RunWriter out = new RunWriter(reader.schema(), runs.get(0).get(0).tablet(), file, budget);
    return new Merge(runs, places, RunMerger.merge(reader, runs, out, listener));
  }
}
