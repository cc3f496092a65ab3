package dev.sluice.loader.jar;

import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.SluiceException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * The jars of one plugin: those that declare a provider first, so that a plugin can replace a class
 * of its libraries, and otherwise in the order of their names.
 */
public final class PluginJars implements Closeable {
  /** The entry in which a jar declares its providers. */
  public static final String PROVIDERS = "META-INF/services/" + ConnectorProvider.class.getName();

  private final List<PluginJar> jars = new ArrayList<>();

  private PluginJars() {}

  /** Opens a plugin's folder, or its only jar, for a short look. */
  public static PluginJars open(Path plugin) throws IOException {
    return open(plugin, /* copy= */ false);
  }

  /** Opens private copies, which later changes to the files leave as they are. */
  public static PluginJars openCopies(Path plugin) throws IOException {
    return open(plugin, /* copy= */ true);
  }

  /** Whether a file is named like a jar, and is not hidden like the side files of macOS. */
  public static boolean isJar(Path file) {
    String name = file.getFileName().toString();
    return name.toLowerCase(Locale.ROOT).endsWith(".jar") && !name.startsWith(".");
  }

  /** The name of the plugin in a folder or jar. */
  public static String pluginName(Path plugin) {
    String name = String.valueOf(plugin.toAbsolutePath().normalize().getFileName());
    return isJar(Path.of(name)) ? name.substring(0, name.length() - ".jar".length()) : name;
  }

  public List<PluginJar> all() {
    return Collections.unmodifiableList(jars);
  }

  /** The first jar that holds an entry. */
  public @Nullable PluginJar find(String entry) {
    for (PluginJar jar : jars) {
      if (jar.contains(entry)) {
        return jar;
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    for (PluginJar jar : jars) {
      jar.close();
    }
  }

  private static PluginJars open(Path plugin, boolean copy) throws IOException {
    PluginJars opened = new PluginJars();
    for (Path file : files(plugin)) {
      try {
        opened.jars.add(copy ? PluginJar.openCopy(file) : PluginJar.open(file));
      } catch (IOException e) {
        opened.close();
        throw e instanceof ZipException
            ? new ZipException(file.getFileName() + " is not a whole jar: " + e.getMessage())
            : e;
      } catch (SluiceException e) {
        opened.close();
        throw e;
      }
    }
    opened.jars.sort(Comparator.comparing(jar -> !jar.contains(PROVIDERS)));
    return opened;
  }

  private static List<Path> files(Path plugin) throws IOException {
    if (!Files.isDirectory(plugin)) {
      return List.of(plugin);
    }
    try (Stream<Path> files = Files.list(plugin)) {
      return files.filter(PluginJars::isJar).sorted().toList();
    }
  }
}
