package dev.sluice.storage.local;

import dev.sluice.storage.FileEntry;
import dev.sluice.storage.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** Positional reads of a local file. */
final class LocalInput implements InputFile {
  // The JDK reads through a direct buffer of the read's size, which it keeps for each thread.
  private static final int MAX_READ = 256 << 10;
  private static final Set<StandardOpenOption> READ = Set.of(StandardOpenOption.READ);

  private final FileEntry entry;
  private final FileChannel channel;

  LocalInput(FileEntry entry) throws IOException {
    this.entry = entry;
    this.channel = FileChannel.open(entry.location().toPath(), READ);
    // Reading a longer successor only as far as the listed length would lose rows in silence.
    if (!entry.version().isEmpty() && channel.size() > entry.length()) {
      channel.close();
      throw new IOException(
          entry.location() + " has become longer since it was listed. Run the statement again.");
    }
  }

  @Override
  public FileEntry entry() {
    return entry;
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) throws IOException {
    checkRange(position, length);
    int done = 0;
    while (done < length) {
      int count =
          channel.read(
              ByteBuffer.wrap(into, offset + done, Math.min(MAX_READ, length - done)),
              position + done);
      if (count < 0) {
        throw new EOFException(
            entry.location() + " has become shorter since it was listed. Run the statement again.");
      }
      done += count;
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
