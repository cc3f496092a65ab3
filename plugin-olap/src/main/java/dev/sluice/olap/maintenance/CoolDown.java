package dev.sluice.olap.maintenance;

import dev.sluice.olap.catalog.Snapshot;
import dev.sluice.olap.catalog.Staging;
import dev.sluice.olap.catalog.TableStore;
import dev.sluice.olap.file.DataFiles;
import dev.sluice.olap.file.Extent;
import dev.sluice.olap.file.FileNames;
import dev.sluice.olap.segment.SegmentRef;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * Moves a table's files to the cold tier: copies them, commits their new names, and lets the old
 * ones go.
 */
public final class CoolDown {
  /** Compaction may write new local files during a pass, so a few more follow if it has. */
  private static final int MAX_PASSES = 3;

  private CoolDown() {}

  public static void run(TableStore store, Progress progress) throws IOException {
    DataFiles files = store.segments().files();
    files.coldTier();
    for (int pass = 0; pass < MAX_PASSES; pass++) {
      store.spill();
      try (Snapshot snapshot = store.snapshot().orElseThrow(store::dropped);
          Staging staging = store.stage()) {
        Map<String, String> copies = new HashMap<>();
        for (String file : snapshot.manifest().files()) {
          if (!FileNames.isCold(file)) {
            progress.holds(0);
            copies.put(file, files.copyToColdTier(store.tableId(), file, staging.name()));
          }
        }
        if (copies.isEmpty()) {
          return;
        }
        store.commit(
            draft ->
                draft.base().segments().forEach(segment -> draft.replace(moved(segment, copies))));
      }
    }
  }

  private static SegmentRef moved(SegmentRef segment, Map<String, String> copies) {
    return segment.moved(
        extent -> {
          String copy = copies.get(extent.file());
          return copy == null ? extent : new Extent(copy, extent.offset(), extent.length());
        });
  }
}
