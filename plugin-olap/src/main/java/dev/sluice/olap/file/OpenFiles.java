package dev.sluice.olap.file;

import dev.sluice.spi.context.FileCache;
import dev.sluice.storage.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files of one table that one scan or maintenance job has opened. Safe for any thread. */
public final class OpenFiles implements Closeable {
  private final DataFiles files;
  private final String tableId;
  private final Supplier<@Nullable FileCache> cache;
  private final Map<String, InputFile> cold = new HashMap<>();

  /** {@code cache} gives the cache for cold files, or null to bypass it. */
  public OpenFiles(DataFiles files, String tableId, Supplier<@Nullable FileCache> cache) {
    this.files = files;
    this.tableId = tableId;
    this.cache = cache;
  }

  /** The source in which an extent's offset counts. */
  public ByteSource open(Extent extent) throws IOException {
    if (extent.held() != null) {
      return extent.held();
    }
    String file = extent.file();
    return FileNames.isCold(file) ? openCold(file) : files.openLocal(tableId, file);
  }

  @Override
  public synchronized void close() throws IOException {
    for (InputFile file : cold.values()) {
      file.close();
    }
    cold.clear();
  }

  private synchronized ByteSource openCold(String name) throws IOException {
    InputFile file = cold.get(name);
    if (file == null) {
      file = files.openCold(tableId, name, cache.get());
      cold.put(name, file);
    }
    return new ColdFile(file);
  }
}
