package dev.sluice.olap.segment;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.olap.file.DataFiles;
import dev.sluice.olap.file.Extent;
import dev.sluice.olap.file.OpenFiles;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.spi.context.ScanContext;
import java.util.Set;

/**
 * The descriptions of a catalog's recently read segments. Pages are not kept: each is read from its
 * file and checked whenever it is needed. Safe for any thread.
 */
public final class SegmentCache {
  private static final int HEAP_SHARE = 16;

  private final DataFiles files;
  private final Cache<Extent, Segment> segments =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .expireAfterAccess(DataFiles.IDLE_TIME)
          .maximumWeight(Runtime.getRuntime().maxMemory() / HEAP_SHARE)
          .weigher(
              (Extent extent, Segment segment) ->
                  segment.weight() + (extent.held() == null ? 0 : extent.length()))
          .build();

  public SegmentCache(DataFiles files) {
    this.files = files;
  }

  public DataFiles files() {
    return files;
  }

  /** Opens a table's segments for a query, which reads cold files through the host's cache. */
  public SegmentReader forQuery(String tableId, TableSchema schema, ScanContext context) {
    return new SegmentReader(segments, schema, new OpenFiles(files, tableId, context::fileCache));
  }

  /** Opens a table's segments for a write or maintenance, which leave the host's cache alone. */
  public SegmentReader direct(String tableId, TableSchema schema) {
    return new SegmentReader(segments, schema, new OpenFiles(files, tableId, () -> null));
  }

  /** Lets go of what has not been read for {@link DataFiles#IDLE_TIME}. */
  public void dropIdle() {
    segments.cleanUp();
    files.dropIdle();
  }

  /** Lets go of the segments in some files. */
  public void forget(Set<String> names) {
    if (!names.isEmpty()) {
      segments.asMap().keySet().removeIf(extent -> names.contains(extent.file()));
      files.forget(names);
    }
  }
}
