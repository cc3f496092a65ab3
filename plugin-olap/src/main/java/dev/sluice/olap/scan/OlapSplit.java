package dev.sluice.olap.scan;

import dev.sluice.olap.column.PageWriter;
import dev.sluice.olap.encoding.Damage;
import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.Encoder;
import dev.sluice.olap.encoding.Format;
import dev.sluice.olap.file.FileNames;
import dev.sluice.olap.schema.SchemaCodec;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.olap.segment.SegmentRefCodec;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Split;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Some segments, or row ranges of them, with the key ranges to look for in each. It holds their
 * delete bitmaps, so it reads the same rows in any JVM for as long as its version is leased.
 */
public final class OlapSplit implements Split {
  /**
   * The rows {@code from..to} of a segment that lie in some key ranges, or all if there are none.
   */
  record Part(SegmentRef segment, int from, int to, @Nullable KeyRanges keys) {}

  final String tableId;
  final TableSchema schema;
  final List<Part> parts;

  /**
   * The predicates that the key ranges decide. They are objects of this JVM, and are not encoded.
   */
  final List<Predicate> decided;

  /** Whether the key ranges come from a runtime filter, which then gets the credit for them. */
  final boolean runtimeFiltered;

  OlapSplit(
      String tableId,
      TableSchema schema,
      List<Part> parts,
      List<Predicate> decided,
      boolean runtimeFiltered) {
    this.tableId = tableId;
    this.schema = schema;
    this.parts = parts;
    this.decided = decided;
    this.runtimeFiltered = runtimeFiltered;
  }

  public static OlapSplit decode(byte[] bytes) {
    return Damage.decodeMessage(
        "split",
        bytes,
        in -> {
          String tableId = in.readString();
          Decoder.check(FileNames.isTableId(tableId), "a table's id is not valid");
          TableSchema schema = SchemaCodec.read(in);
          SegmentRefCodec codec = new SegmentRefCodec(schema);
          List<Part> parts =
              in.readList(
                  () -> {
                    SegmentRef segment = codec.read(in);
                    int to = in.readUpTo(segment.rows());
                    return new Part(
                        segment,
                        in.readUpTo(to - 1),
                        to,
                        in.readBoolean() ? KeyRanges.read(in, schema) : null);
                  });
          return new OlapSplit(tableId, schema, parts, List.of(), in.readBoolean());
        });
  }

  @Override
  public byte[] encode() {
    Encoder out = Format.newMessage().writeString(tableId);
    SchemaCodec.write(out, schema);
    SegmentRefCodec codec = new SegmentRefCodec(schema);
    PageWriter pages = new PageWriter();
    out.writeList(
        parts,
        part -> {
          codec.write(out, part.segment());
          out.writeVarint(part.to()).writeVarint(part.from());
          out.writeOptional(Optional.ofNullable(part.keys()), keys -> keys.write(out, pages));
        });
    return out.writeBoolean(runtimeFiltered).toFrame();
  }

  @Override
  public long sizeBytes() {
    long bytes = 0;
    for (Part part : parts) {
      bytes +=
          (long) part.segment().extent().length()
              * (part.to() - part.from())
              / part.segment().rows();
    }
    return bytes;
  }
}
