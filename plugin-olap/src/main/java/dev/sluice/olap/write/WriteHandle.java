package dev.sluice.olap.write;

import dev.sluice.olap.encoding.Damage;
import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.Encoder;
import dev.sluice.olap.encoding.Format;
import dev.sluice.olap.file.FileNames;
import dev.sluice.olap.schema.SchemaCodec;
import dev.sluice.olap.schema.TableSchema;

/**
 * All that a writer in any JVM needs.
 *
 * @param write the name that the staged files start with
 */
public record WriteHandle(String tableId, TableSchema schema, String write, Kind kind) {
  /** What a statement does to rows, and so what its batches hold. */
  public enum Kind {
    INSERT,
    DELETE,
    UPDATE
  }

  public static WriteHandle decode(byte[] bytes) {
    return Damage.decodeMessage(
        "write handle",
        bytes,
        in -> {
          WriteHandle handle =
              new WriteHandle(
                  in.readString(),
                  SchemaCodec.read(in),
                  in.readString(),
                  Kind.valueOf(in.readString()));
          Decoder.check(
              FileNames.isTableId(handle.tableId) && FileNames.isWrite(handle.write),
              "a name is not valid");
          return handle;
        });
  }

  byte[] encode() {
    Encoder out = Format.newMessage().writeString(tableId);
    SchemaCodec.write(out, schema);
    return out.writeString(write).writeString(kind.name()).toFrame();
  }
}
