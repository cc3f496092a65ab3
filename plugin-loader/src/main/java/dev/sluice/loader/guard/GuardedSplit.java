package dev.sluice.loader.guard;

import dev.sluice.spi.scan.Split;
import java.io.IOException;
import java.util.List;

record GuardedSplit(Guard guard, Split split) implements Split {
  @Override
  public byte[] encode() throws IOException {
    return guard.call("Split.encode", split::encode);
  }

  @Override
  public long sizeBytes() {
    return guard.call("Split.sizeBytes", split::sizeBytes);
  }

  @Override
  public List<String> preferredHosts() {
    return guard.list("Split.preferredHosts", split::preferredHosts);
  }

  @Override
  public String toString() {
    return guard.call("Split.toString", split::toString);
  }
}
