package dev.sluice.olap.segment;

import dev.sluice.olap.encoding.Damage;
import dev.sluice.olap.file.ByteSource;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One reader's handle on a segment. For one thread at a time. */
public final class OpenSegment {
  private final SegmentReader reader;
  private final SegmentRef ref;
  private @Nullable Segment header;
  private @Nullable ByteSource source;

  OpenSegment(SegmentReader reader, SegmentRef ref) {
    this.reader = reader;
    this.ref = ref;
  }

  public SegmentRef ref() {
    return ref;
  }

  public ZoneMap zones(int place) throws IOException {
    return column(place).zones;
  }

  /** About how many bytes a value of a column takes in memory. */
  public int rowBytes(int place) throws IOException {
    return header().rowBytes(place);
  }

  StoredColumn column(int place) throws IOException {
    try {
      return header().column(place, reader.schema().column(place).type(), source());
    } catch (RuntimeException e) {
      throw Damage.inFile(source(), e);
    }
  }

  ByteSource source() throws IOException {
    if (source == null) {
      ByteSource local = header().local;
      source = local != null ? local : reader.source(ref);
    }
    return source;
  }

  private Segment header() throws IOException {
    if (header == null) {
      header = reader.header(ref);
    }
    return header;
  }
}
