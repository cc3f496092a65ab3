package dev.sluice.loader.guard;

import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.write.Writer;
import java.io.IOException;

record GuardedWriter(Guard guard, Writer writer) implements Writer {
  @Override
  public void append(LoadedBatch batch) throws IOException {
    guard.run("Writer.append", () -> writer.append(batch));
  }

  @Override
  public byte[] finish() throws IOException {
    return guard.call("Writer.finish", writer::finish);
  }

  @Override
  public void close() throws IOException {
    guard.run("Writer.close", writer::close);
  }
}
