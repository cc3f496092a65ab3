package dev.sluice.olap.write;

import dev.sluice.olap.encoding.Damage;
import dev.sluice.olap.encoding.Encoder;
import dev.sluice.olap.encoding.Format;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.olap.segment.SegmentRefCodec;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/**
 * What one writer staged.
 *
 * @param runs oldest first, each of one tablet
 * @param deleted the rows to delete, by segment id
 */
record Fragment(List<List<SegmentRef>> runs, Map<Long, RoaringBitmap> deleted) {
  static Fragment decode(byte[] bytes, TableSchema schema) {
    return Damage.decodeMessage(
        "fragment",
        bytes,
        in -> {
          SegmentRefCodec codec = new SegmentRefCodec(schema);
          List<List<SegmentRef>> runs = in.readList(() -> in.readList(() -> codec.read(in)));
          return new Fragment(runs, in.readMap(in::readVarint, in::readBitmap));
        });
  }

  byte[] encode(TableSchema schema) {
    Encoder out = Format.newMessage();
    SegmentRefCodec codec = new SegmentRefCodec(schema);
    out.writeList(runs, run -> out.writeList(run, segment -> codec.write(out, segment)));
    out.writeList(
        deleted.entrySet(), rows -> out.writeVarint(rows.getKey()).writeBitmap(rows.getValue()));
    return out.toFrame();
  }
}
