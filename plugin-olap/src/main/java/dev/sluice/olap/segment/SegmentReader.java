package dev.sluice.olap.segment;

import com.github.benmanes.caffeine.cache.Cache;
import dev.sluice.olap.encoding.Damage;
import dev.sluice.olap.file.ByteSource;
import dev.sluice.olap.file.Extent;
import dev.sluice.olap.file.OpenFiles;
import dev.sluice.olap.index.StoredIndex;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.spi.table.Index;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Opens the segments and indexes of one table, for one scanner or job. */
public final class SegmentReader implements Closeable {
  private final Cache<Extent, Segment> cache;
  private final TableSchema schema;
  private final OpenFiles files;

  SegmentReader(Cache<Extent, Segment> cache, TableSchema schema, OpenFiles files) {
    this.cache = cache;
    this.schema = schema;
    this.files = files;
  }

  public TableSchema schema() {
    return schema;
  }

  /** A handle on a segment, which reads nothing until it is used. */
  public OpenSegment open(SegmentRef ref) {
    return new OpenSegment(this, ref);
  }

  /** Those of the table's indexes that have been built for a segment. */
  public List<StoredIndex> indexes(SegmentRef ref) {
    List<StoredIndex> built = new ArrayList<>();
    for (Index index : schema.definition().indexes()) {
      Extent extent = ref.indexes().get(schema.signature(index));
      if (extent != null) {
        built.add(new BuiltIndex(index, extent, files));
      }
    }
    return built;
  }

  @Override
  public void close() throws IOException {
    files.close();
  }

  Segment header(SegmentRef ref) throws IOException {
    Segment segment = cache.getIfPresent(ref.extent());
    if (segment == null) {
      ByteSource source = source(ref);
      try {
        segment = new Segment(ref, schema.columnCount(), source);
      } catch (RuntimeException e) {
        throw Damage.inFile(source, e);
      }
      cache.put(ref.extent(), segment);
    }
    return segment;
  }

  ByteSource source(SegmentRef ref) throws IOException {
    return files.open(ref.extent());
  }

  private record BuiltIndex(Index definition, Extent key, OpenFiles files) implements StoredIndex {
    @Override
    public long length() {
      return key.length();
    }

    @Override
    public void read(long position, byte[] into, int length) throws IOException {
      files.open(key).read(key.offset() + position, into, 0, length);
    }
  }
}
