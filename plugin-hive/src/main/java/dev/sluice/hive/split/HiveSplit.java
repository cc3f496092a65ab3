package dev.sluice.hive.split;

import dev.sluice.spi.scan.Split;
import java.io.IOException;

/** The rows, row groups or stripes that belong to a range of a file's bytes. */
public record HiveSplit(TableFile file, long start, long length) implements Split {
  @Override
  public byte[] encode() throws IOException {
    return SplitCodec.encode(this);
  }

  @Override
  public long sizeBytes() {
    return length;
  }

  @Override
  public String toString() {
    return file.entry().location() + " at " + start + " for " + length + " bytes";
  }
}
