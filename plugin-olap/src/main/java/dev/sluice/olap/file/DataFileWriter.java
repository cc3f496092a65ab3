package dev.sluice.olap.file;

import dev.sluice.storage.OutputFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Appends blobs to new data files, starting another whenever one is large enough. Closing it
 * discards the file that has not been synced.
 */
public final class DataFileWriter implements BlobWriter, Closeable {
  private static final long FULL_BYTES = 256 << 20;

  private final DataFiles files;
  private final String tableId;
  private final String write;
  private final boolean cold;
  private @Nullable OutputFile out;
  private final List<String> names = new ArrayList<>();

  /** {@code write} is the {@code OWNER-WRITE} that the files' names start with. */
  public DataFileWriter(DataFiles files, String tableId, String write, boolean cold) {
    this.files = files;
    this.tableId = tableId;
    this.write = write;
    this.cold = cold;
  }

  /** Appends a blob, which can be read after the next {@link #sync}. */
  @Override
  public Extent append(Blob blob) throws IOException {
    if (out != null && out.position() >= FULL_BYTES) {
      sync();
    }
    if (out == null) {
      names.add(FileNames.newFile(write, cold));
      out = files.create(tableId, names.get(names.size() - 1));
    }
    long start = out.position();
    blob.writeTo(out);
    return new Extent(names.get(names.size() - 1), start, Math.toIntExact(out.position() - start));
  }

  /** The names of the files started so far. */
  public List<String> files() {
    return List.copyOf(names);
  }

  /** Completes the current file and makes it durable. */
  public void sync() throws IOException {
    if (out != null) {
      out.commit();
      close();
    }
  }

  @Override
  public void close() throws IOException {
    OutputFile open = out;
    out = null;
    if (open != null) {
      open.close();
    }
  }
}
