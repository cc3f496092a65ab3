package dev.sluice.hive.hadoop;

import dev.sluice.storage.FileEntry;
import dev.sluice.storage.Location;
import dev.sluice.storage.OutputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.fs.FSDataOutputStream;

/** A file being written to Hadoop, in steps large enough to pay for a change of thread. */
final class HadoopOutput extends OutputFile {
  private static final int BUFFER_BYTES = 1 << 18;

  private final HadoopStore store;
  private final Location location;
  private final FSDataOutputStream stream;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
  private long position;
  private boolean ended;

  HadoopOutput(HadoopStore store, Location location, FSDataOutputStream stream) {
    this.store = store;
    this.location = location;
    this.stream = stream;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int step = Math.min(length - done, buffer.remaining());
      buffer.put(bytes, offset + done, step);
      done += step;
      if (!buffer.hasRemaining()) {
        drain();
      }
    }
    position += length;
  }

  @Override
  public FileEntry commit() throws IOException {
    drain();
    FileEntry entry =
        store.call(
            location,
            (system, path) -> {
              stream.hsync();
              stream.close();
              return HadoopStore.entry(location, system.getFileStatus(path));
            });
    ended = true;
    return entry;
  }

  @Override
  public void close() throws IOException {
    if (!ended) {
      ended = true;
      try {
        store.close(stream);
      } finally {
        store.delete(location);
      }
    }
  }

  private void drain() throws IOException {
    store.call(
        location,
        (system, path) -> {
          stream.write(buffer.array(), 0, buffer.position());
          return buffer.clear();
        });
  }
}
