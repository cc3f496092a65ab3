package dev.sluice.spark.statement;

import dev.sluice.loader.Catalog;
import dev.sluice.loader.Plugins;
import dev.sluice.runtime.scan.ScanRuntime;
import dev.sluice.spi.SluiceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;

/**
 * This JVM's runtime, plugins and catalogs. They are static, and live as long as the JVM, because
 * Spark gives a task no other way to keep anything for the next.
 */
public final class Host {
  static final ScanRuntime RUNTIME = new ScanRuntime(ScanRuntime.Options.defaults());

  private static final Map<Path, Plugins> PLUGINS = new ConcurrentHashMap<>();
  private static final Map<CatalogSpec, Catalog> CATALOGS = new ConcurrentHashMap<>();

  private Host() {}

  /** The catalog, which opens on its first lease. */
  public static Catalog catalog(CatalogSpec spec) {
    return CATALOGS.computeIfAbsent(
        spec,
        key ->
            PLUGINS
                .computeIfAbsent(pluginFolder(spec), Plugins::in)
                .catalog(spec.name(), spec.properties(), Path.of(spec.base())));
  }

  /** A task's failure, with advice if the cause may be that this machine cannot reach the data. */
  public static SluiceException taskFailure(String problem, Exception cause) {
    SluiceException failure = SluiceException.wrap(problem, cause);
    if (failure.kind() != SluiceException.Kind.NOT_FOUND
        && failure.kind() != SluiceException.Kind.EXTERNAL) {
      return failure;
    }
    return new SluiceException(
        failure.kind(),
        failure.getMessage()
            + " This happened on "
            + place()
            + ". Every executor must reach the catalog's data as the driver does:"
            + " mount local folders at the same path on each machine, or keep the data on S3 or HDFS.",
        failure);
  }

  /** A relative folder may lie in the working folder, or in an archive that Spark has unpacked. */
  private static Path pluginFolder(CatalogSpec spec) {
    Path folder = Path.of(spec.plugins());
    if (!folder.isAbsolute() && !Files.isDirectory(folder) && SparkEnv.get() != null) {
      folder = Path.of(SparkFiles.get(spec.plugins()));
    }
    if (!Files.isDirectory(folder)) {
      throw SluiceException.userError(
          "Catalog "
              + spec.name()
              + " cannot load its plugin: "
              + place()
              + " has no folder "
              + spec.plugins()
              + ". Mount it at that path on every machine, or ship it with --archives and set "
              + spec.sparkKey("plugins")
              + " to its path inside the archive.");
    }
    return folder.toAbsolutePath();
  }

  private static String place() {
    String id = SparkEnv.get() == null ? "driver" : SparkEnv.get().executorId();
    return id.equals("driver") ? "the driver" : "executor " + id;
  }
}
