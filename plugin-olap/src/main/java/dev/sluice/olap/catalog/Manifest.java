package dev.sluice.olap.catalog;

import dev.sluice.olap.encoding.Damage;
import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.Encoder;
import dev.sluice.olap.encoding.Format;
import dev.sluice.olap.file.FileNames;
import dev.sluice.olap.schema.SchemaCodec;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.olap.segment.SegmentRefCodec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One version of a table. Immutable. */
public final class Manifest {
  /** The length of the start of a stored manifest that tells it from every other. */
  static final int STAMP_BYTES = 24;

  /** "SLMF" as a little-endian int. */
  private static final int MAGIC = 0x464D4C53;

  private final String tableId;
  private final long version;
  private final TableSchema schema;
  private final List<SegmentRef> segments;
  private final Map<Tablet, List<SegmentRef>> tablets = new LinkedHashMap<>();
  private final Set<String> files = new HashSet<>();
  private final byte[] stamp;
  private final long liveRows;
  private final boolean hasColdFiles;

  /** The next id for a segment or partition. */
  final long nextId;

  /** The files that only earlier versions use, each with the first version that does not. */
  final Map<String, Long> retired;

  /** The segments are in the order of their ids. */
  Manifest(
      String tableId,
      long version,
      long nextId,
      TableSchema schema,
      Collection<SegmentRef> segments,
      Map<String, Long> retired) {
    this.tableId = tableId;
    this.version = version;
    this.nextId = nextId;
    this.schema = schema;
    this.segments = List.copyOf(segments);
    this.retired = Map.copyOf(retired);
    long rows = 0;
    for (SegmentRef segment : segments) {
      tablets.computeIfAbsent(segment.tablet(), tablet -> new ArrayList<>()).add(segment);
      files.add(segment.extent().file());
      segment.indexes().values().forEach(index -> files.add(index.file()));
      rows += segment.liveRows();
    }
    liveRows = rows;
    hasColdFiles = files.stream().anyMatch(FileNames::isCold);
    Encoder start =
        new Encoder()
            .writeInt(MAGIC)
            .writeInt(Format.VERSION)
            .writeLong(HexFormat.fromHexDigitsToLong(tableId))
            .writeLong(version);
    stamp = Arrays.copyOf(start.array(), STAMP_BYTES);
  }

  /** The first version of a new table. */
  static Manifest empty(TableSchema schema) {
    return new Manifest(
        FileNames.randomId(),
        1,
        schema.partitions().list().size() + 1L,
        schema,
        List.of(),
        Map.of());
  }

  static Manifest decode(byte[] bytes, Path file) {
    try {
      Decoder in = Decoder.ofFrame(bytes);
      Format.check(in, MAGIC, file);
      String tableId = HexFormat.of().toHexDigits(in.readLong());
      long version = in.readLong();
      long nextId = in.readVarint();
      TableSchema schema = SchemaCodec.read(in);
      SegmentRefCodec codec = new SegmentRefCodec(schema);
      List<SegmentRef> segments = in.readList(() -> codec.read(in));
      Map<String, Long> retired = new HashMap<>();
      for (int left = in.readLength(); left > 0; left--) {
        retired.put(in.readString(), in.readVarint());
      }
      return new Manifest(tableId, version, nextId, schema, segments, retired);
    } catch (RuntimeException e) {
      throw Damage.inFile(file, e);
    }
  }

  /** The table id in a stored manifest, which may be damaged elsewhere. */
  static String tableIdOf(byte[] bytes) {
    Decoder stamp = new Decoder(Arrays.copyOf(bytes, STAMP_BYTES), 2 * Integer.BYTES, STAMP_BYTES);
    return HexFormat.of().toHexDigits(stamp.readLong());
  }

  byte[] encode() {
    Encoder out = new Encoder().writeRaw(stamp, 0, STAMP_BYTES).writeVarint(nextId);
    SchemaCodec.write(out, schema);
    SegmentRefCodec codec = new SegmentRefCodec(schema);
    out.writeList(segments, segment -> codec.write(out, segment));
    out.writeList(
        retired.entrySet(), file -> out.writeString(file.getKey()).writeVarint(file.getValue()));
    return out.toFrame();
  }

  boolean hasStamp(byte[] start) {
    return Arrays.equals(stamp, start);
  }

  /** Names the table's directory. A table that is dropped and created again has another. */
  public String tableId() {
    return tableId;
  }

  public long version() {
    return version;
  }

  public TableSchema schema() {
    return schema;
  }

  /** All segments, oldest first. */
  public List<SegmentRef> segments() {
    return segments;
  }

  /** The tablets that have segments. */
  public Set<Tablet> tablets() {
    return Collections.unmodifiableSet(tablets.keySet());
  }

  /** A tablet's segments, oldest first, in a list that the caller only reads. */
  public List<SegmentRef> segments(Tablet tablet) {
    return tablets.getOrDefault(tablet, List.of());
  }

  /** A tablet's segments by run, oldest first. */
  public List<List<SegmentRef>> runs(Tablet tablet) {
    Map<Long, List<SegmentRef>> runs = new LinkedHashMap<>();
    segments(tablet)
        .forEach(
            segment -> runs.computeIfAbsent(segment.run(), run -> new ArrayList<>()).add(segment));
    return List.copyOf(runs.values());
  }

  /** The names of the data files that this version reads. */
  public Set<String> files() {
    return Collections.unmodifiableSet(files);
  }

  public boolean hasColdFiles() {
    return hasColdFiles;
  }

  public boolean hasRetiredFiles() {
    return !retired.isEmpty();
  }

  public long liveRows() {
    return liveRows;
  }

  /** Whether a segment was committed after this version. */
  public boolean predates(SegmentRef segment) {
    return segment.id() >= nextId;
  }
}
