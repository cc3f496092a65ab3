package dev.sluice.hive.hadoop;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.spi.SluiceException;
import dev.sluice.storage.Location;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.UnsupportedFileSystemException;

/** A catalog's own Hadoop file systems, one for each scheme and authority. */
final class FileSystems implements Closeable {
  /** Hadoop's own defaults wait up to a quarter of an hour for a server that is down. */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "ipc.client.connect.timeout", "10000",
          "ipc.client.connect.max.retries", "3",
          "ipc.client.connect.max.retries.on.timeouts", "2",
          "ipc.client.rpc-timeout.ms", "60000",
          "dfs.client.failover.max.attempts", "6");

  private final List<String> resources;
  private final String user;
  private final Map<String, FileSystem> open = new ConcurrentHashMap<>();

  FileSystems(List<String> resources, String user) {
    this.resources = resources;
    this.user = user;
  }

  FileSystem of(Location location) throws IOException, InterruptedException {
    String root = location.scheme() + "://" + location.authority() + "/";
    FileSystem known = open.get(root);
    return known == null ? connect(root, location) : known;
  }

  /** What tells these file systems from those that another catalog gives the same names. */
  String identity() {
    return user + " " + resources;
  }

  @Override
  public synchronized void close() throws IOException {
    for (FileSystem system : open.values()) {
      system.close();
    }
  }

  private synchronized FileSystem connect(String root, Location location)
      throws IOException, InterruptedException {
    FileSystem system = open.get(root);
    if (system != null) {
      return system;
    }
    Configuration configuration = configuration();
    // Hadoop's cache is shared by all catalogs.
    configuration.setBoolean("fs." + location.scheme() + ".impl.disable.cache", true);
    try {
      system = FileSystem.get(URI.create(root), configuration, user);
    } catch (UnsupportedFileSystemException e) {
      throw noDriver(location, e);
    } catch (RuntimeException e) {
      if (e.getCause() instanceof ClassNotFoundException) {
        throw noDriver(location, e);
      }
      throw new SluiceException(
          SluiceException.Kind.USER_ERROR,
          "Cannot reach %s: %s. Check the location, and that hive.config.resources defines its name service."
              .formatted(root, e.getMessage()),
          e);
    }
    open.put(root, system);
    return system;
  }

  private Configuration configuration() {
    Configuration defaults = new Configuration(false);
    DEFAULTS.forEach(defaults::set);
    Configuration configuration = new Configuration();
    configuration.addResource(defaults);
    for (String resource : resources) {
      Location file = Location.parse(resource);
      // Hadoop passes over a missing file in silence.
      if (!file.isLocal() || !Files.isRegularFile(file.toPath())) {
        throw SluiceException.userError(
            "hive.config.resources names %s, which is not a file on this machine. Correct the path."
                .formatted(resource));
      }
      configuration.addResource(new org.apache.hadoop.fs.Path(file.toPath().toUri()));
      try {
        // Hadoop parses its files at the first look.
        int unused = configuration.size();
      } catch (RuntimeException e) {
        throw new SluiceException(
            SluiceException.Kind.USER_ERROR,
            "hive.config.resources names %s, which is not a valid configuration of Hadoop. Correct its XML: %s"
                .formatted(resource, requireNonNullElse(e.getCause(), e).getMessage()),
            e);
      }
    }
    String authentication = configuration.getTrimmed("hadoop.security.authentication", "simple");
    if (!authentication.equalsIgnoreCase("simple")) {
      throw new SluiceException(
          SluiceException.Kind.UNSUPPORTED,
          "hive.config.resources sets hadoop.security.authentication to %s, and Kerberos is not supported. Use a cluster with simple authentication."
              .formatted(authentication));
    }
    return configuration;
  }

  private static SluiceException noDriver(Location location, Exception cause) {
    return new SluiceException(
        SluiceException.Kind.UNSUPPORTED,
        "Cannot reach %s: no Hadoop file system for the scheme '%s' is installed. Put its jars in the plugin's folder."
            .formatted(location, location.scheme()),
        cause);
  }
}
