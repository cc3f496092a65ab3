package dev.sluice.storage;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.storage.local.LocalStore;
import dev.sluice.storage.s3.S3Properties;
import dev.sluice.storage.s3.S3Store;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stores of one catalog, chosen by a location's scheme. Safe for any thread. */
public final class FileStores implements Closeable {
  /** The catalog properties that configure the stores, for a provider to declare with its own. */
  public static final List<Property<?>> PROPERTIES = S3Properties.ALL;

  private final PropertyValues properties;
  private final FileStore local = new LocalStore();
  private @Nullable FileStore s3;

  /** Loads and connects to nothing until a store is used. */
  public FileStores(PropertyValues properties) {
    this.properties = properties;
  }

  /**
   * The store that holds a location.
   *
   * @throws SluiceException if its scheme is none of {@code file}, {@code s3}, {@code s3a} and
   *     {@code s3n}
   */
  public FileStore of(Location location) {
    return switch (location.scheme()) {
      case "file" -> local;
      case "s3", "s3a", "s3n" -> s3();
      default ->
          throw new SluiceException(
              SluiceException.Kind.UNSUPPORTED,
              "Cannot reach "
                  + location
                  + ": the scheme '"
                  + location.scheme()
                  + "' is not supported. Move the files to a local disk or S3.");
    };
  }

  @Override
  public synchronized void close() throws IOException {
    if (s3 != null) {
      s3.close();
    }
  }

  private synchronized FileStore s3() {
    if (s3 == null) {
      s3 = new S3Store(properties);
    }
    return s3;
  }
}
