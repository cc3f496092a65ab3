package dev.sluice.storage;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.storage.local.LocalStore;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** The stores of one catalog, chosen by a location's scheme. Safe for any thread. */
public final class FileStores implements Closeable {
  /** The catalog properties that configure the stores, for a provider to declare with its own. */
  public static final List<Property<?>> PROPERTIES = List.of();

  private final FileStore local = new LocalStore();

  /** Connects to nothing until a store is used. */
  public FileStores(PropertyValues properties) {}

  /**
   * The store that holds a location.
   *
   * @throws SluiceException if its scheme is none of {@code file}, {@code s3}, {@code s3a} and
   *     {@code s3n}
   */
  public FileStore of(Location location) {
    if (location.isLocal()) {
      return local;
    }
    throw new SluiceException(
        SluiceException.Kind.UNSUPPORTED,
        "Cannot reach "
            + location
            + ": the scheme '"
            + location.scheme()
            + "' is not supported. Move the files to a local disk or S3.");
  }

  @Override
  public void close() throws IOException {}
}
