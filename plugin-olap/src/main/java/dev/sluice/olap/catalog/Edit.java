package dev.sluice.olap.catalog;

import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.Encoder;
import dev.sluice.olap.schema.SchemaCodec;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.olap.segment.SegmentRefCodec;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roaringbitmap.RoaringBitmap;

/**
 * How one version of a table differs from the one before.
 *
 * @param nextId the next id for a segment or partition
 * @param schema empty if it is unchanged
 * @param put new segments, and those that replace the one of their id
 * @param marks further deleted rows, by segment id
 * @param removed the ids of the segments that go
 */
record Edit(
    long version,
    long nextId,
    Optional<TableSchema> schema,
    Collection<SegmentRef> put,
    Map<Long, RoaringBitmap> marks,
    List<Long> removed) {

  /** Reads an edit. {@code before} is the schema that it follows, unless it is the first. */
  static Edit read(Decoder in, Optional<TableSchema> before) {
    long version = in.readVarint();
    long nextId = in.readVarint();
    Optional<TableSchema> schema = in.readOptional(() -> SchemaCodec.read(in));
    SegmentRefCodec codec = new SegmentRefCodec(schema.or(() -> before).orElseThrow());
    return new Edit(
        version,
        nextId,
        schema,
        in.readList(() -> codec.read(in)),
        in.readMap(in::readVarint, in::readBitmap),
        in.readList(in::readVarint));
  }

  /** {@code after} is the schema of the version that this makes. */
  Encoder write(Encoder out, TableSchema after) {
    SegmentRefCodec codec = new SegmentRefCodec(after);
    return out.writeVarint(version)
        .writeVarint(nextId)
        .writeOptional(schema, changed -> SchemaCodec.write(out, changed))
        .writeList(put, segment -> codec.write(out, segment))
        .writeList(
            marks.entrySet(), rows -> out.writeVarint(rows.getKey()).writeBitmap(rows.getValue()))
        .writeList(removed, out::writeVarint);
  }
}
