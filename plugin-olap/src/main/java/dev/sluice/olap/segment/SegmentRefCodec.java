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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roaringbitmap.RoaringBitmap;

/**
 * Encodes or decodes the segments of one manifest, split or fragment. Each name is spelled once.
 */
public final class SegmentRefCodec {
  /**
   * An extent starts with one of these, or with the last plus the number of a file named before.
   */
  private static final int HELD = 0;

  private static final int NEW_FILE = 1;
  private static final int FIRST_FILE = 2;

  private final Type boundsType;
  private final PageWriter pages = new PageWriter();
  private final Map<String, Integer> written = new HashMap<>();
  private final List<String> files = new ArrayList<>();

  public SegmentRefCodec(TableSchema schema) {
    boundsType = schema.boundsType();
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
    out.writeBitmap(segment.deleted());
  }

  public SegmentRef read(Decoder in) {
    long id = in.readVarint();
    long run = in.readVarint();
    Tablet tablet = new Tablet(in.readVarint(), in.readUpTo(Integer.MAX_VALUE));
    int rows = in.readUpTo(SegmentRef.MAX_ROWS);
    long rawBytes = in.readVarint();
    Extent extent = readExtent(in);
    Map<String, Extent> indexes = in.readMap(in::readString, () -> readExtent(in));
    Vector bounds = Page.readVector(in, boundsType, 2);
    Decoder.check(rows > 0 && bounds.size() != 1, "a segment has no rows or half its bounds");
    return new SegmentRef(
            id,
            run,
            tablet,
            rows,
            rawBytes,
            extent,
            Map.copyOf(indexes),
            bounds,
            new RoaringBitmap())
        .deleting(in.readBitmap());
  }

  private void writeExtent(Encoder out, Extent extent) {
    Optional<byte[]> held = extent.heldBytes();
    if (held.isPresent()) {
      out.writeVarint(HELD).writeBytes(held.get());
      return;
    }
    Integer known = written.putIfAbsent(extent.file(), written.size());
    if (known == null) {
      out.writeVarint(NEW_FILE).writeString(extent.file());
    } else {
      out.writeVarint(FIRST_FILE + (long) known);
    }
    out.writeVarint(extent.offset()).writeVarint(extent.length());
  }

  private Extent readExtent(Decoder in) {
    int place = in.readUpTo(FIRST_FILE + files.size() - 1);
    if (place == HELD) {
      return Extent.holding(in.readBytes());
    } else if (place == NEW_FILE) {
      String name = in.readString();
      Decoder.check(FileNames.isDataFile(name), "a file's name is not valid");
      place = FIRST_FILE + files.size();
      files.add(name);
    }
    return new Extent(
        files.get(place - FIRST_FILE), in.readVarint(), in.readUpTo(Integer.MAX_VALUE));
  }
}
