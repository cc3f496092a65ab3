package dev.sluice.runtime.cache;

import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Where the file cache lies and how large it may grow. Processes may share a folder.
 *
 * @param maxBytes 0 turns the cache off
 */
public record CacheOptions(Path folder, long maxBytes) {
  /** The folder, for hosts that take their options as text. */
  public static final Property<String> FOLDER =
      Property.string("file_cache_dir", "The folder that holds cached blocks of remote files.");

  /** The size, likewise. */
  public static final Property<Long> SIZE =
      Property.size("file_cache_size", "How much of the disk cached blocks may take; 0 for none.");

  private static final long DEFAULT_BYTES = 4L << 30;

  /**
   * What the variables {@code SLUICE_FILE_CACHE_DIR} and {@code SLUICE_FILE_CACHE_SIZE} say, or
   * else 4 GB in {@code file-cache} under {@code SLUICE_DATA} or {@code ~/.sluice}.
   */
  public static CacheOptions fromEnvironment(Map<String, String> variables) {
    Function<String, Optional<String>> variable =
        name -> Optional.ofNullable(variables.get(name)).filter(text -> !text.isBlank());
    Path data =
        variable
            .apply("SLUICE_DATA")
            .map(Path::of)
            .orElseGet(() -> Path.of(System.getProperty("user.home"), ".sluice"));
    Property<Long> size = Property.size("SLUICE_FILE_CACHE_SIZE", SIZE.description());
    return new CacheOptions(
        variable.apply("SLUICE_FILE_CACHE_DIR").map(Path::of).orElse(data.resolve("file-cache")),
        variable.apply(size.name()).map(text -> size.parse(text, data)).orElse(DEFAULT_BYTES));
  }

  /** These options, changed by any values of {@link #FOLDER} and {@link #SIZE}. */
  public CacheOptions with(PropertyValues values) {
    return new CacheOptions(
        values.find(FOLDER).map(Path::of).orElse(folder), values.find(SIZE).orElse(maxBytes));
  }
}
