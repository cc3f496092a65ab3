package dev.sluice.olap.segment;

import dev.sluice.olap.column.Page;
import dev.sluice.olap.column.PageWriter;
import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.Encoder;
import dev.sluice.olap.file.Extent;
import dev.sluice.olap.file.FileNames;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/**
 * Encodes or decodes the segments of one manifest, split or fragment. Each name is spelled once.
 */
public final class SegmentRefCodec {
  private final Type boundsType;
  private final PageWriter pages = new PageWriter();
  private final Map<String, Integer> written = new HashMap<>();
  private final List<String> files = new ArrayList<>();

  public SegmentRefCodec(TableSchema schema) {
    boundsType = schema.key().isEmpty() ? Type.BIGINT : schema.storedType(schema.key().get(0));
  }

  public void write(Encoder out, SegmentRef segment) {
    out.writeVarint(segment.id()).writeVarint(segment.run());
    out.writeVarint(segment.tablet().partitionId()).writeVarint(segment.tablet().bucket());
    out.writeVarint(segment.rows()).writeVarint(segment.rawBytes());
    writeExtent(out, segment.extent());
    out.writeList(
        segment.indexes().entrySet(),
        index -> writeExtent(out.writeString(index.getKey()), index.getValue()));
    pages.writeVector(out, segment.bounds());
    writeRows(out, segment.deleted());
  }

  public SegmentRef read(Decoder in) {
    long id = in.readVarint();
    long run = in.readVarint();
    Tablet tablet = new Tablet(in.readVarint(), in.readUpTo(Integer.MAX_VALUE));
    int rows = in.readUpTo(SegmentRef.MAX_ROWS);
    long rawBytes = in.readVarint();
    Extent extent = readExtent(in);
    Map<String, Extent> indexes = new HashMap<>();
    for (int left = in.readLength(); left > 0; left--) {
      indexes.put(in.readString(), readExtent(in));
    }
    Vector bounds = Page.readVector(in, boundsType, 2);
    Decoder.check(rows > 0 && bounds.size() != 1, "a segment has no rows or half its bounds");
    return new SegmentRef(
        id, run, tablet, rows, rawBytes, extent, Map.copyOf(indexes), bounds, readRows(in));
  }

  /** Writes a set of rows in the portable Roaring format, or as no bytes if it is empty. */
  public static void writeRows(Encoder out, RoaringBitmap rows) {
    ByteBuffer bytes = ByteBuffer.allocate(rows.isEmpty() ? 0 : rows.serializedSizeInBytes());
    if (!rows.isEmpty()) {
      rows.serialize(bytes);
    }
    out.writeBytes(bytes.array());
  }

  public static RoaringBitmap readRows(Decoder in) {
    byte[] bytes = in.readBytes();
    RoaringBitmap rows = new RoaringBitmap();
    if (bytes.length > 0) {
      try {
        rows.deserialize(ByteBuffer.wrap(bytes));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      Decoder.check(rows.validate(), "a delete bitmap is not valid");
    }
    return rows;
  }

  private void writeExtent(Encoder out, Extent extent) {
    Integer known = written.putIfAbsent(extent.file(), written.size());
    if (known == null) {
      out.writeVarint(0).writeString(extent.file());
    } else {
      out.writeVarint(known + 1L);
    }
    out.writeVarint(extent.offset()).writeVarint(extent.length());
  }

  private Extent readExtent(Decoder in) {
    int number = in.readUpTo(files.size());
    if (number == 0) {
      String name = in.readString();
      Decoder.check(FileNames.isDataFile(name), "a file's name is not valid");
      files.add(name);
      number = files.size();
    }
    return new Extent(files.get(number - 1), in.readVarint(), in.readUpTo(Integer.MAX_VALUE));
  }
}
