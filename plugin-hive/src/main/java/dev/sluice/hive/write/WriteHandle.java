package dev.sluice.hive.write;

import dev.sluice.hive.table.FileLayout;
import dev.sluice.hive.wire.WireInput;
import dev.sluice.hive.wire.WireOutput;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Column;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.util.List;

/**
 * What a writer needs.
 *
 * @param staging the hidden directory of this write
 * @param keys the partition columns
 * @param input the names of the columns of the host's batches, in order
 */
public record WriteHandle(
    Location staging, FileLayout layout, List<Column> keys, List<String> input) {
  /**
   * Restores a handle.
   *
   * @throws SluiceException if the bytes are damaged
   */
  public static WriteHandle decode(byte[] bytes) {
    return WireInput.decode(
        "write handle",
        bytes,
        in -> new WriteHandle(in.location(), in.layout(), in.columns(), in.list(WireInput::text)));
  }

  byte[] encode() throws IOException {
    WireOutput out = new WireOutput();
    return out.location(staging).layout(layout).columns(keys).list(input, out::text).toBytes();
  }
}
