package dev.sluice.loader.check;

import dev.sluice.loader.jar.PluginJar;
import dev.sluice.loader.jar.PluginJars;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds classes as a plugin's class loader would, and reads each once. */
final class PluginClasses {
  /** Most classes whole, but little of the huge ones that Thrift and Protobuf generate. */
  private static final int HEAD_BYTES = 4096;

  private final PluginJars jars;
  private final HostApi host;
  private final Map<String, Optional<PluginJar>> homes = new HashMap<>();
  private final Map<String, Optional<ClassFile>> files = new HashMap<>();
  private final Map<String, Optional<ClassShape>> shapes = new HashMap<>();
  private final Map<String, Ancestry> ancestries = new HashMap<>();

  /**
   * A class and all of its supertypes.
   *
   * @param complete false if one is absent, as with a library's optional dependency
   */
  record Ancestry(Map<String, ClassShape> types, boolean complete, boolean includesSpi) {}

  PluginClasses(PluginJars jars, HostApi host) {
    this.jars = jars;
    this.host = host;
  }

  /** The jar from which a class would be defined, if it is not the host's. */
  @Nullable PluginJar jarOf(String name) {
    return name.startsWith(HostApi.SPI) || name.startsWith("java/")
        ? null
        : homes.computeIfAbsent(name, this::findJar).orElse(null);
  }

  private Optional<PluginJar> findJar(String name) {
    return Optional.ofNullable(jars.find(name.concat(".class")));
  }

  /** The start of a class file: its version, and the first things that it links to. */
  ClassFile head(PluginJar jar, String name) {
    try {
      return new ClassFile(jar.read(name.concat(".class"), HEAD_BYTES));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Optional<ClassFile> file(String name) {
    return files.computeIfAbsent(name, this::read);
  }

  private Optional<ClassFile> read(String name) {
    PluginJar jar = jarOf(name);
    try {
      return jar == null
          ? Optional.empty()
          : Optional.of(new ClassFile(jar.read(name.concat(".class"))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Optional<ClassShape> shape(String name) {
    return shapes.computeIfAbsent(name, this::describe);
  }

  private Optional<ClassShape> describe(String name) {
    Optional<ClassFile> file = file(name);
    return file.isPresent() ? Optional.of(file.get().shape()) : host.find(name);
  }

  Ancestry ancestry(String name) {
    Ancestry known = ancestries.get(name);
    if (known != null) {
      return known;
    }
    Map<String, ClassShape> types = new LinkedHashMap<>();
    boolean complete = true;
    boolean includesSpi = false;
    Deque<String> waiting = new ArrayDeque<>(List.of(name));
    while (!waiting.isEmpty()) {
      String next = waiting.remove();
      Optional<ClassShape> shape = shape(next);
      complete &= shape.isPresent();
      includesSpi |= next.startsWith(HostApi.SPI);
      if (shape.isPresent() && types.put(next, shape.get()) == null) {
        waiting.addAll(shape.get().supertypes());
      }
    }
    Ancestry ancestry = new Ancestry(types, complete, includesSpi);
    ancestries.put(name, ancestry);
    return ancestry;
  }
}
