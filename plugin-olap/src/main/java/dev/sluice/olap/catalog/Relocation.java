package dev.sluice.olap.catalog;

import dev.sluice.olap.segment.SegmentRef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * Where a merge put the rows that it read. A merge keeps the order within each run, so the n-th
 * live row of a run is at the n-th of that run's places in the output.
 *
 * @param version the first version that has the output
 */
record Relocation(
    long version,
    List<List<SegmentRef>> inputs,
    List<RoaringBitmap> places,
    List<SegmentRef> output) {
  /**
   * The new places of some rows of a segment, by segment id. Empty if the merge did not read that
   * segment, or left one of the rows out.
   */
  Optional<Map<Long, RoaringBitmap>> follow(long id, RoaringBitmap rows) {
    for (int run = 0; run < inputs.size(); run++) {
      int before = 0;
      for (SegmentRef segment : inputs.get(run)) {
        if (segment.id() == id) {
          return RoaringBitmap.intersects(segment.deleted(), rows)
              ? Optional.empty()
              : Optional.of(follow(segment, rows, places.get(run), before));
        }
        before += segment.liveRows();
      }
    }
    return Optional.empty();
  }

  private Map<Long, RoaringBitmap> follow(
      SegmentRef segment, RoaringBitmap rows, RoaringBitmap runPlaces, int before) {
    Map<Long, RoaringBitmap> moved = new HashMap<>();
    if (rows.isEmpty()) {
      return moved;
    }
    PeekableIntIterator next = runPlaces.getIntIterator();
    next.advanceIfNeeded(runPlaces.select(before));
    int target = 0;
    int targetStart = 0;
    for (int row = 0, last = rows.last(); row <= last; row++) {
      if (segment.deleted().contains(row)) {
        continue;
      }
      int place = next.next();
      if (rows.contains(row)) {
        for (; place >= targetStart + output.get(target).rows(); target++) {
          targetStart += output.get(target).rows();
        }
        moved
            .computeIfAbsent(output.get(target).id(), key -> new RoaringBitmap())
            .add(place - targetStart);
      }
    }
    return moved;
  }
}
