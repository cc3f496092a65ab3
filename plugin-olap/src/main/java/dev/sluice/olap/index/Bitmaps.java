package dev.sluice.olap.index;

import java.util.Arrays;
import java.util.List;
import org.roaringbitmap.ArrayContainer;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.BitmapContainer;
import org.roaringbitmap.Container;
import org.roaringbitmap.ContainerPointer;
import org.roaringbitmap.FastAggregation;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.RoaringBitmapWriter;

/**
 * Set operations, each done the way that suits its inputs' density. Inputs stay as they are, and
 * results are new.
 */
final class Bitmaps {
  private static final int FEW_BITMAPS = 4;
  private static final int MIN_PROBED = 48;
  // Below one member in this many, sorting costs less than a pass over a bit for each row.
  private static final int SORTED_SHARE = 1024;

  private Bitmaps() {}

  /** The bitmap of some ascending values. */
  static RoaringBitmap of(int[] values, int from, int to) {
    RoaringBitmapWriter<RoaringBitmap> writer = RoaringBitmapWriter.writer().get();
    for (int i = from; i < to; i++) {
      writer.add(values[i]);
    }
    return writer.get();
  }

  /**
   * The intersection. The library merges two array containers with a branch for each member, which
   * mispredicts half the time. Marking one in a bitmap and probing with the other has no branches.
   */
  static RoaringBitmap and(RoaringBitmap left, RoaringBitmap right) {
    RoaringBitmap both = new RoaringBitmap();
    BitmapContainer marks = null;
    ContainerPointer a = left.getContainerPointer();
    ContainerPointer b = right.getContainerPointer();
    while (a.getContainer() != null && b.getContainer() != null) {
      if (a.key() != b.key()) {
        (a.key() < b.key() ? a : b).advance();
        continue;
      }
      Container shared;
      if (a.getContainer() instanceof ArrayContainer probes
          && b.getContainer() instanceof ArrayContainer marked
          && Math.min(probes.getCardinality(), marked.getCardinality()) >= MIN_PROBED) {
        marks = marks == null ? new BitmapContainer() : marks;
        marks.clear();
        shared = marks.ior(marked).and(probes);
      } else {
        shared = a.getContainer().and(b.getContainer());
      }
      if (!shared.isEmpty()) {
        both.append(a.key(), shared);
      }
      a.advance();
      b.advance();
    }
    return both;
  }

  /** The union of some bitmaps. */
  static RoaringBitmap or(List<RoaringBitmap> bitmaps) {
    if (bitmaps.size() > FEW_BITMAPS) {
      return FastAggregation.or(bitmaps.iterator());
    } else if (bitmaps.size() < 2) {
      return bitmaps.isEmpty() ? new RoaringBitmap() : bitmaps.get(0).clone();
    }
    RoaringBitmap union = RoaringBitmap.or(bitmaps.get(0), bitmaps.get(1));
    bitmaps.subList(2, bitmaps.size()).forEach(union::or);
    return union;
  }

  /** The union of some arrays of values below a limit. */
  static RoaringBitmap orArrays(List<int[]> arrays, int limit) {
    long members = arrays.stream().mapToLong(array -> array.length).sum();
    if (arrays.size() == 1) {
      return of(arrays.get(0), 0, (int) members);
    } else if (members <= limit / SORTED_SHARE) {
      return of(arrays.stream().flatMapToInt(Arrays::stream).sorted().toArray(), 0, (int) members);
    }
    long[] words = new long[limit / Long.SIZE + 1];
    for (int[] array : arrays) {
      for (int member : array) {
        words[member / Long.SIZE] |= 1L << member;
      }
    }
    return BitSetUtil.bitmapOf(words);
  }
}
