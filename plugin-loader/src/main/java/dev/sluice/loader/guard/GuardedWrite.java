package dev.sluice.loader.guard;

import dev.sluice.spi.write.Write;
import java.io.IOException;
import java.util.List;

record GuardedWrite(Guard guard, Write write) implements Write {
  @Override
  public byte[] handle() throws IOException {
    return guard.call("Write.handle", write::handle);
  }

  @Override
  public void commit(List<byte[]> fragments) throws IOException {
    guard.run("Write.commit", () -> write.commit(fragments));
  }

  @Override
  public void abort() throws IOException {
    guard.run("Write.abort", write::abort);
  }
}
