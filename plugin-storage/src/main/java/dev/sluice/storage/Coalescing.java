package dev.sluice.storage;

import dev.sluice.storage.InputFile.Range;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Reads neighbouring ranges together, where reading the gap costs less than another request. */
final class Coalescing {
  private static final int LOCAL_GAP = 4 << 10;
  private static final int REMOTE_GAP = 1 << 20;
  private static final int MAX_READ = 16 << 20;

  private Coalescing() {}

  static List<ByteBuffer> read(InputFile file, List<Range> ranges) throws IOException {
    for (Range range : ranges) {
      file.checkRange(range.position(), range.length());
    }
    int gap = file.entry().location().isLocal() ? LOCAL_GAP : REMOTE_GAP;
    Integer[] order = new Integer[ranges.size()];
    Arrays.setAll(order, i -> i);
    Arrays.sort(order, Comparator.comparingLong(i -> ranges.get(i).position()));
    ByteBuffer[] buffers = new ByteBuffer[order.length];
    int first = 0;
    while (first < order.length) {
      long start = ranges.get(order[first]).position();
      long end = ranges.get(order[first]).end();
      int last = first + 1;
      for (; last < order.length; last++) {
        Range next = ranges.get(order[last]);
        if (next.position() - end > gap || next.end() - start > MAX_READ) {
          break;
        }
        end = Math.max(end, next.end());
      }
      byte[] bytes = file.read(start, (int) (end - start));
      for (; first < last; first++) {
        Range range = ranges.get(order[first]);
        buffers[order[first]] =
            ByteBuffer.wrap(bytes, (int) (range.position() - start), range.length()).slice();
      }
    }
    return List.of(buffers);
  }
}
