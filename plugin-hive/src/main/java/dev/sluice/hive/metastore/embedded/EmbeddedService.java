package dev.sluice.hive.metastore.embedded;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.hive.files.Stores;
import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.metastore.MetastoreService;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The embedded metastore of one catalog. Nothing is written until the first change. */
public final class EmbeddedService implements MetastoreService {
  private final MetastoreDirectory directory;
  private final Locations locations;
  private final Stores stores;
  private @Nullable Cache<Path, PartitionLog> logs;

  /**
   * Opens the metastore in a directory.
   *
   * @throws SluiceException if a later version wrote it
   */
  public EmbeddedService(Path directory, Location warehouse, Stores stores) throws IOException {
    this.directory = new MetastoreDirectory(directory);
    this.locations = new Locations(warehouse);
    this.stores = stores;
  }

  @Override
  public Metastore client(StatementContext context) {
    return new EmbeddedMetastore(directory, locations, this::log, stores, context);
  }

  /** A log that was read before has only its new lines to read. */
  private synchronized PartitionLog log(Path file) {
    if (logs == null) {
      logs = Caffeine.newBuilder().maximumSize(64).softValues().executor(Runnable::run).build();
    }
    return logs.get(file, PartitionLog::new);
  }
}
