package dev.sluice.hive.format.parquet;

import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.FileRead;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the bytes of one split's chunks and indexes. Small chunks of a remote file that lie
 * close together, also across row groups, are read in one request when the first of them is needed.
 */
final class Chunks {
  private static final int LOCAL_READ = 256 << 10;
  private static final int REMOTE_READ = 8 << 20;
  private static final int REMOTE_GAP = 512 << 10;

  /** About how much the windows of all columns hold together. */
  private static final int BUDGET = 24 << 20;

  private final FileRead file;
  private final Window tail;
  private final int readAhead;
  private final int largestRead;
  private final NavigableMap<Long, Window> shared = new TreeMap<>();
  private final SpareArrays spares;
  private final Map<Integer, PageStream> streams = new HashMap<>();
  private @Nullable Window indexes;

  Chunks(FileRead file, Window tail, int leafCount, boolean wantsFewRows, SpareArrays spares) {
    this.spares = spares;
    this.file = file;
    this.tail = tail;
    largestRead = !file.isRemote() ? LOCAL_READ : wantsFewRows ? REMOTE_READ / 8 : REMOTE_READ;
    readAhead = Math.max(largestRead / 32, Math.min(largestRead, BUDGET / Math.max(leafCount, 1)));
  }

  FileRead file() {
    return file;
  }

  /** A new walk over a leaf's pages. */
  PageStream pages(int leaf) {
    PageStream stream = new PageStream(this, spares.take(leaf));
    streams.put(leaf, stream);
    return stream;
  }

  /** Leaves the pages' arrays to the next split. */
  void close() {
    streams.forEach((leaf, stream) -> spares.give(leaf, stream.arrays()));
    streams.clear();
  }

  /** Plans the requests for some leaves of some row groups. */
  void coalesce(List<RowGroup> groups, int[] leaves) {
    if (!file.isRemote() || tail.covers(0, file.length())) {
      return;
    }
    NavigableMap<Long, Long> ranges = new TreeMap<>();
    for (RowGroup group : groups) {
      for (int leaf : leaves) {
        ColumnMetaData chunk = Footer.chunk(group, leaf);
        if (chunk.total_compressed_size <= readAhead) {
          ranges.put(Footer.start(chunk), Footer.end(chunk, file.length()));
        }
      }
    }
    while (!ranges.isEmpty()) {
      long start = ranges.firstKey();
      long end = ranges.pollFirstEntry().getValue();
      while (!ranges.isEmpty()
          && ranges.firstKey() - end <= REMOTE_GAP
          && ranges.firstEntry().getValue() - start <= largestRead) {
        end = Math.max(end, ranges.pollFirstEntry().getValue());
      }
      shared.put(start, Window.whole(file, start, end));
    }
  }

  /** Frees what only the row groups before this one needed. */
  void advanceTo(RowGroup group) {
    Long current = shared.isEmpty() ? null : shared.floorKey(Footer.offset(group, file.length()));
    while (current != null && shared.firstKey() < current) {
      shared.pollFirstEntry().getValue().release();
    }
  }

  /** A window over a chunk: a shared one if there is any, and else the column's own. */
  Window window(long start, long end, Window own) {
    if (tail.covers(start, end)) {
      return tail;
    }
    Map.Entry<Long, Window> nearest = shared.floorEntry(start);
    return nearest != null && nearest.getValue().covers(start, end)
        ? nearest.getValue()
        : own.over(start, end, readAhead);
  }

  /** Where the pages of a leaf's chunk lie, if the file says. */
  @Nullable OffsetIndex offsetIndex(RowGroup group, int leaf) throws IOException {
    ColumnChunk chunk = group.columns.get(leaf);
    return chunk.offset_index_length <= 0
        ? null
        : index(chunk.offset_index_offset, chunk.offset_index_length)
            .read(new OffsetIndex(), "an offset index");
  }

  /** The bytes of an index, valid for the rest of the split. */
  ThriftInput index(long position, int length) throws IOException {
    BadFile.check(
        position >= 0 && length <= Footer.MAX_BYTES && length <= file.length() - position,
        "an index lies outside it");
    Window window = tail.covers(position, position + length) ? tail : indexes;
    if (window == null || !window.covers(position, position + length)) {
      if (window != null) {
        window.release();
      }
      // Indexes lie together before the footer, so one request brings those that follow too.
      long end =
          Math.min(
              file.length(), position + Math.max(length, file.isRemote() ? REMOTE_READ / 4 : 0));
      window = Window.whole(file, position, end);
      indexes = window;
    }
    int at = window.load(position, length);
    return new ThriftInput(window.bytes(), at, at + length);
  }
}
