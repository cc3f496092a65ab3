package dev.sluice.olap.index;

import dev.sluice.olap.encoding.Damage;
import dev.sluice.olap.encoding.Decoder;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.table.Index;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** One scanner's view of an index. A term is known by its ordinal: its place in sorted order. */
final class IndexReader {
  private static final long DIRECTORY = -1;

  private final StoredIndex stored;
  private final Object key;
  private final FrameCache cache;
  private final StatementContext context;
  private final TermDirectory directory;
  private @Nullable TermBlock latest;
  private int latestBlock;

  IndexReader(StoredIndex stored, FrameCache cache, StatementContext context) throws IOException {
    this.stored = stored;
    this.key = stored.key();
    this.cache = cache;
    this.context = context;
    FrameCache.Key name = new FrameCache.Key(key, DIRECTORY, TermDirectory.class);
    if (cache.get(name) instanceof TermDirectory known) {
      directory = known;
    } else {
      long end = stored.length() - Integer.BYTES;
      int length = new Decoder(bytes(end, Integer.BYTES), 0, Integer.BYTES).readInt();
      directory = decode(end - length, length, TermDirectory::read);
      cache.put(name, directory, directory.retainedBytes());
    }
  }

  Index definition() {
    return stored.definition();
  }

  TermDirectory directory() {
    return directory;
  }

  /** The ordinal of a term, or else {@code -(the ordinal it would have) - 1}. */
  int find(byte[] term) throws IOException {
    int block = Arrays.binarySearch(directory.firstTerms, term, Arrays::compareUnsigned);
    if (block >= -1) {
      return block == -1 ? -1 : block * TermBlock.TERMS;
    }
    int first = (-block - 2) * TermBlock.TERMS;
    int found = Arrays.binarySearch(blockOf(first).terms(), term, Arrays::compareUnsigned);
    return found >= 0 ? first + found : found - first;
  }

  byte[] term(int ordinal) throws IOException {
    return blockOf(ordinal).terms()[ordinal % TermBlock.TERMS];
  }

  StoredSet rows(int ordinal) throws IOException {
    return blockOf(ordinal).rows()[ordinal % TermBlock.TERMS];
  }

  StoredSet positions(int ordinal) throws IOException {
    return blockOf(ordinal).positions()[ordinal % TermBlock.TERMS];
  }

  /** In an index of whole values, how many rows hold a term before this one. */
  long rowsBefore(int ordinal) throws IOException {
    if (ordinal == directory.terms) {
      return directory.members;
    }
    long rows = directory.blocks[ordinal / TermBlock.TERMS].membersBefore();
    for (int earlier = ordinal - ordinal % TermBlock.TERMS; earlier < ordinal; earlier++) {
      rows += rows(earlier).size();
    }
    return rows;
  }

  /** The members of a set, in a bitmap that must not be changed. */
  RoaringBitmap load(StoredSet set) throws IOException {
    if (set.inline() != null) {
      return RoaringBitmap.bitmapOf(set.inline());
    }
    return cached(
        RoaringBitmap.class,
        set.position(),
        set.length(),
        set::decode,
        bitmap -> bitmap.getLongSizeInBytes() + 48L * bitmap.getContainerCount());
  }

  /** The members of any of some sets, in a bitmap that is the caller's own. */
  RoaringBitmap union(List<StoredSet> sets) throws IOException {
    List<RoaringBitmap> bitmaps = new ArrayList<>();
    List<int[]> arrays = new ArrayList<>();
    for (StoredSet set : sets) {
      if (set.isSparse()) {
        arrays.add(members(set));
      } else {
        bitmaps.add(load(set));
      }
    }
    if (arrays.isEmpty()) {
      return Bitmaps.or(bitmaps);
    }
    RoaringBitmap sparse = Bitmaps.orArrays(arrays, directory.rows);
    bitmaps.add(sparse);
    return bitmaps.size() == 1 ? sparse : Bitmaps.or(bitmaps);
  }

  /** The members of a set, in an array that must not be changed. */
  int[] members(StoredSet set) throws IOException {
    return set.inline() != null
        ? set.inline()
        : cached(
            int[].class,
            set.position(),
            set.length(),
            set::decodeArray,
            array -> 4L * array.length);
  }

  SluiceException damaged(String cause) {
    String name = stored.definition().name();
    return new SluiceException(
        SluiceException.Kind.CORRUPT_DATA,
        "Index "
            + name
            + " is damaged in "
            + key
            + ": "
            + cause
            + ". Drop the index and add it again.");
  }

  private TermBlock blockOf(int ordinal) throws IOException {
    int block = ordinal / TermBlock.TERMS;
    if (latest == null || latestBlock != block) {
      TermDirectory.Block where = directory.blocks[block];
      latest =
          cached(
              TermBlock.class,
              where.position(),
              where.length(),
              frame -> TermBlock.read(frame, directory, block),
              TermBlock::retainedBytes);
      latestBlock = block;
    }
    return latest;
  }

  private <T> T cached(
      Class<T> type,
      long position,
      int length,
      Function<Decoder, T> decoder,
      ToLongFunction<T> bytes)
      throws IOException {
    FrameCache.Key name = new FrameCache.Key(key, position, type);
    Object known = cache.get(name);
    if (known != null) {
      return type.cast(known);
    }
    T value = decode(position, length, decoder);
    cache.put(name, value, bytes.applyAsLong(value));
    return value;
  }

  private <T> T decode(long position, int length, Function<Decoder, T> decoder) throws IOException {
    byte[] frame = bytes(position, length);
    try {
      return decoder.apply(Decoder.ofFrame(frame, length));
    } catch (RuntimeException e) {
      throw damaged(Damage.reason(e));
    }
  }

  private byte[] bytes(long position, int length) throws IOException {
    if (position < 0 || length < Integer.BYTES || position > stored.length() - length) {
      throw damaged("a part of it lies outside its bytes");
    }
    context.count(Counters.SCAN_BYTES, length);
    byte[] bytes = new byte[length];
    stored.read(position, bytes, length);
    return bytes;
  }
}
