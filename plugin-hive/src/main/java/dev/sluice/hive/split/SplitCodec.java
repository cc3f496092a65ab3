package dev.sluice.hive.split;

import dev.sluice.hive.acid.AcidFile;
import dev.sluice.hive.wire.WireInput;
import dev.sluice.hive.wire.WireOutput;
import dev.sluice.spi.SluiceException;
import dev.sluice.storage.FileEntry;
import java.io.IOException;

/** The bytes of a split: all that a JVM needs which never asked the metastore. */
public final class SplitCodec {
  private SplitCodec() {}

  static byte[] encode(HiveSplit split) throws IOException {
    TableFile file = split.file();
    SplitPartition partition = file.partition();
    WireOutput out = new WireOutput();
    out.file(file.entry()).number(split.start()).number(split.length());
    out.layout(partition.layout()).columns(partition.keys()).list(partition.values(), out::text);
    AcidFile acid = file.acid();
    out.flag(acid != null);
    if (acid != null) {
      acid.encode(out);
    }
    return out.toBytes();
  }

  /**
   * Restores a split.
   *
   * @throws SluiceException if the bytes are damaged
   */
  public static HiveSplit decode(byte[] bytes) {
    return WireInput.decode("split", bytes, SplitCodec::read);
  }

  private static HiveSplit read(WireInput in) throws IOException {
    FileEntry entry = in.file();
    long start = in.number();
    long length = in.number();
    WireInput.check(start >= 0 && length > 0 && length <= entry.length() - start);
    SplitPartition partition =
        new SplitPartition(in.layout(), in.columns(), in.list(WireInput::text));
    AcidFile acid = in.flag() ? AcidFile.decode(in) : null;
    return new HiveSplit(new TableFile(entry, partition, acid), start, length);
  }
}
