package dev.sluice.olap.maintenance;

import dev.sluice.olap.catalog.Manifest;
import dev.sluice.olap.catalog.Snapshot;
import dev.sluice.olap.catalog.Staging;
import dev.sluice.olap.catalog.TableStore;
import dev.sluice.olap.file.DataFileWriter;
import dev.sluice.olap.file.Extent;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.segment.ColumnReader;
import dev.sluice.olap.segment.OpenSegment;
import dev.sluice.olap.segment.RunWriter;
import dev.sluice.olap.segment.SegmentIndexer;
import dev.sluice.olap.segment.SegmentReader;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.spi.table.Index;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Builds indexes for the segments that lack them, beside those segments, while reads and writes go
 * on.
 */
public final class IndexBackfill {
  private static final int CHUNK_BYTES = 1 << 20;

  private final TableStore store;
  private final Progress progress;

  public IndexBackfill(TableStore store, Progress progress) {
    this.store = store;
    this.progress = progress;
  }

  /** Builds an index over the existing rows, and then adds it to the table's definition. */
  public void add(Index index) throws IOException {
    build(
        schema ->
            schema.withIndexes(
                Stream.concat(schema.definition().indexes().stream(), Stream.of(index)).toList()));
    complete();
  }

  /** Builds the indexes that are missing from segments which were staged before an ADD INDEX. */
  public void complete() throws IOException {
    Manifest latest = store.lastSeen();
    if (latest.segments().stream()
        .anyMatch(segment -> !missing(latest.schema(), segment).isEmpty())) {
      build(UnaryOperator.identity());
    }
  }

  private void build(UnaryOperator<TableSchema> change) throws IOException {
    try (Snapshot snapshot = store.snapshot().orElseThrow(store::dropped);
        Staging staging = store.stage();
        DataFileWriter local = staging.newWriter(false);
        DataFileWriter cold = staging.newWriter(true);
        SegmentReader reader =
            store.segments().direct(store.tableId(), change.apply(snapshot.manifest().schema()))) {
      Map<Long, Map<String, Extent>> built = new HashMap<>();
      for (SegmentRef segment : snapshot.manifest().segments()) {
        built.put(segment.id(), index(reader, segment).writeTo(segment.isCold() ? cold : local));
      }
      local.sync();
      cold.sync();
      store.commit(
          draft -> {
            draft.setSchema(change.apply(draft.schema()));
            built.forEach(
                (id, extents) ->
                    draft
                        .segment(id)
                        .ifPresent(
                            segment -> {
                              Map<String, Extent> all = new HashMap<>(extents);
                              all.putAll(segment.indexes());
                              draft.replace(segment.withIndexes(all));
                            }));
          });
    }
  }

  private SegmentIndexer index(SegmentReader reader, SegmentRef ref) throws IOException {
    TableSchema schema = reader.schema();
    List<Index> missing = missing(schema, ref);
    SegmentIndexer indexer = new SegmentIndexer(schema, missing);
    OpenSegment segment = reader.open(ref);
    for (int place :
        missing.stream().map(index -> schema.placeOf(index.column())).distinct().toList()) {
      ColumnReader column = new ColumnReader(schema, place).in(segment);
      int step = RunWriter.chunkRows(segment.rowBytes(place), CHUNK_BYTES);
      for (int from = 0; from < ref.rows(); from += step) {
        indexer.append(place, column.readRange(from, Math.min(ref.rows(), from + step)));
        progress.holds(indexer.retainedBytes());
      }
    }
    return indexer;
  }

  private static List<Index> missing(TableSchema schema, SegmentRef segment) {
    return schema.definition().indexes().stream()
        .filter(index -> !segment.indexes().containsKey(schema.signature(index)))
        .toList();
  }
}
