package dev.sluice.loader;

import dev.sluice.loader.jar.PluginJars;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Property;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folders of a plugin directory, and which of them serves a connector name.
 *
 * <p>The folder that bears a connector's name has the first claim to it, so that finding a
 * connector usually loads that one plugin. Other folders claim names in alphabetical order.
 */
final class PluginDirectory {
  private final Path directory;
  private final NavigableMap<String, PluginFolder> folders = new ConcurrentSkipListMap<>();
  private final AtomicLong generations = new AtomicLong();

  PluginDirectory(Path directory) {
    this.directory = directory;
    discover();
  }

  /** Adds the folders that have appeared since the last look. */
  void discover() {
    try (Stream<Path> entries = Files.list(directory)) {
      entries
          .filter(entry -> !entry.getFileName().toString().startsWith("."))
          .filter(entry -> Files.isDirectory(entry) || PluginJars.isJar(entry))
          .sorted()
          .forEach(this::add);
    } catch (IOException e) {
      throw new SluiceException(
          SluiceException.Kind.NOT_FOUND,
          "Cannot list the plugin directory "
              + directory
              + " ("
              + e.getClass().getSimpleName()
              + "). Name a directory that holds one folder of jars for each plugin.",
          e);
    }
  }

  /** The folder of a name in any case, or else the one that serves a connector of that name. */
  PluginFolder folder(String name) {
    for (Map.Entry<String, PluginFolder> entry : folders.entrySet()) {
      if (entry.getKey().equalsIgnoreCase(name)) {
        return entry.getValue();
      }
    }
    return serving(name.toLowerCase(Locale.ROOT));
  }

  /** The folder whose plugin serves a connector name. */
  PluginFolder serving(String connector) {
    PluginFolder folder = claimant(connector);
    if (folder == null) {
      throw unknown(connector);
    }
    PluginStatus status = status(folder);
    if (status.refusal().isPresent()) {
      throw SluiceException.userError(status.refusalMessage());
    }
    return folder;
  }

  List<PluginStatus> list() {
    return folders.values().stream().map(this::status).toList();
  }

  List<Property<?>> settings() {
    Map<String, Property<?>> byName = new LinkedHashMap<>();
    for (PluginFolder folder : folders.values()) {
      if (status(folder).refusal().isEmpty()) {
        folder.current().settings().forEach(setting -> byName.putIfAbsent(setting.name(), setting));
      }
    }
    return List.copyOf(byName.values());
  }

  /**
   * The status of a generation of a folder: its own, unless another plugin has one of its names.
   */
  PluginStatus status(PluginFolder folder, Generation generation) {
    PluginStatus status = generation.status();
    for (String connector : status.connectors()) {
      PluginFolder claimant = connector.equals(status.name()) ? folder : claimant(connector);
      if (claimant != null && claimant != folder) {
        return PluginStatus.refused(
            status.name(),
            status.api(),
            "It is a duplicate: the connector name "
                + connector
                + " belongs to plugin "
                + claimant.current().status().name()
                + ". Remove one of the two from "
                + directory
                + ".");
      }
    }
    return status;
  }

  void close() {
    folders.values().forEach(PluginFolder::close);
  }

  /**
   * A jar beside a folder of the same name goes by its file name, and is then found a duplicate.
   */
  private void add(Path entry) {
    String bare = PluginJars.pluginName(entry);
    boolean shadowed = PluginJars.isJar(entry) && Files.isDirectory(entry.resolveSibling(bare));
    String name = shadowed ? entry.getFileName().toString() : bare;
    folders.putIfAbsent(name, new PluginFolder(name, entry, generations::incrementAndGet));
  }

  private PluginStatus status(PluginFolder folder) {
    return status(folder, folder.current());
  }

  private @Nullable PluginFolder claimant(String connector) {
    PluginFolder named = folders.get(connector);
    if (named != null) {
      // A refused folder keeps its claim, or a forgotten backup would quietly serve in its place.
      PluginStatus status = named.current().status();
      if (status.refusal().isPresent() || status.connectors().contains(connector)) {
        return named;
      }
    }
    return folders.values().stream()
        .filter(folder -> folder.current().status().connectors().contains(connector))
        .findFirst()
        .orElse(null);
  }

  private SluiceException unknown(String connector) {
    List<PluginStatus> all = list();
    List<String> served = all.stream().flatMap(status -> status.connectors().stream()).toList();
    String refusals =
        all.stream()
            .filter(status -> status.refusal().isPresent())
            .map(status -> " " + status.refusalMessage())
            .collect(Collectors.joining());
    return new SluiceException(
        SluiceException.Kind.NOT_FOUND,
        "No plugin in "
            + directory
            + " provides the connector '"
            + connector
            + "'. "
            + (served.isEmpty() ? "Add" : "Use one of " + served + ", or add")
            + " that plugin's folder."
            + refusals);
  }
}
