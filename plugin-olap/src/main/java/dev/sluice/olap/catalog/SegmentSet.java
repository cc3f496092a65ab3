package dev.sluice.olap.catalog;

import static java.util.Objects.requireNonNull;

import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.file.FileNames;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.olap.segment.SegmentRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.pcollections.PMap;
import org.pcollections.TreePMap;

/**
 * The segments of one version, in persistent maps.
 *
 * @param byTablet each tablet's segments in the order of their ids, in lists that never change
 * @param fileUses how many extents lie in each data file
 * @param coldUses how many extents lie in the cold tier
 */
record SegmentSet(
    PMap<Long, SegmentRef> byId,
    PMap<Tablet, List<SegmentRef>> byTablet,
    PMap<String, Integer> fileUses,
    long coldUses,
    long liveRows) {
  static final SegmentSet EMPTY =
      new SegmentSet(
          TreePMap.<Long, SegmentRef>empty(),
          TreePMap.<Tablet, List<SegmentRef>>empty(),
          TreePMap.<String, Integer>empty(),
          0,
          0);

  private static final Comparator<SegmentRef> BY_ID = Comparator.comparingLong(SegmentRef::id);

  /** These segments after an edit. {@code unused} hears of each file that they no longer use. */
  SegmentSet after(Edit edit, Consumer<String> unused) {
    Editor editor = new Editor(this);
    edit.put().forEach(editor::put);
    edit.marks().forEach((id, rows) -> editor.put(editor.existing(id).deleting(rows)));
    edit.removed().forEach(id -> editor.remove(editor.existing(id)));
    return editor.finish(unused);
  }

  /** Copies the list of each tablet that it changes, once. */
  private static final class Editor {
    private final SegmentSet base;
    private final Map<Tablet, List<SegmentRef>> tablets = new HashMap<>();
    private final Map<String, Integer> addedUses = new HashMap<>();
    private PMap<Long, SegmentRef> byId;
    private long liveRows;

    Editor(SegmentSet base) {
      this.base = base;
      byId = base.byId;
      liveRows = base.liveRows;
    }

    SegmentRef existing(long id) {
      Decoder.check(byId.containsKey(id), "a commit changes a segment that is not there");
      return requireNonNull(byId.get(id));
    }

    void put(SegmentRef segment) {
      SegmentRef replaced = byId.get(segment.id());
      if (replaced != null) {
        remove(replaced);
      }
      List<SegmentRef> own = listOf(segment.tablet());
      own.add(-Collections.binarySearch(own, segment, BY_ID) - 1, segment);
      byId = byId.plus(segment.id(), segment);
      count(segment, 1);
    }

    void remove(SegmentRef segment) {
      List<SegmentRef> own = listOf(segment.tablet());
      own.remove(Collections.binarySearch(own, segment, BY_ID));
      byId = byId.minus(segment.id());
      count(segment, -1);
    }

    SegmentSet finish(Consumer<String> unused) {
      PMap<Tablet, List<SegmentRef>> byTablet = base.byTablet;
      for (Map.Entry<Tablet, List<SegmentRef>> own : tablets.entrySet()) {
        byTablet =
            own.getValue().isEmpty()
                ? byTablet.minus(own.getKey())
                : byTablet.plus(own.getKey(), own.getValue());
      }
      PMap<String, Integer> fileUses = base.fileUses;
      long coldUses = base.coldUses;
      for (Map.Entry<String, Integer> added : addedUses.entrySet()) {
        String file = added.getKey();
        int uses = fileUses.getOrDefault(file, 0) + added.getValue();
        fileUses = uses > 0 ? fileUses.plus(file, uses) : fileUses.minus(file);
        coldUses += FileNames.isCold(file) ? added.getValue() : 0;
        if (uses == 0) {
          unused.accept(file);
        }
      }
      return new SegmentSet(byId, byTablet, fileUses, coldUses, liveRows);
    }

    private List<SegmentRef> listOf(Tablet tablet) {
      return tablets.computeIfAbsent(
          tablet, key -> new ArrayList<>(base.byTablet.getOrDefault(key, List.of())));
    }

    private void count(SegmentRef segment, int sign) {
      liveRows += (long) sign * segment.liveRows();
      segment.files().forEach(file -> addedUses.merge(file, sign, Integer::sum));
    }
  }
}
