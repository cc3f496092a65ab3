package dev.sluice.loader.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.Connector;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * The classes that a host of some API version lends to plugins: the JDK's and the SPI's.
 *
 * <p>No version in the loadable range breaks an earlier one, so an older SPI is this one without
 * what was added since. The API gate keeps the list of additions true.
 */
final class HostApi {
  static final String SPI = "dev/sluice/spi/";

  private final Set<String> addedLater = new HashSet<>();

  HostApi(ApiVersion version) throws IOException {
    if (!Release.CURRENT.api().isAfter(version)) {
      return;
    }
    try (InputStream in = HostApi.class.getResourceAsStream("additions.txt")) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        String[] parts = line.split(" ", 2);
        if (ApiVersion.parse(parts[0]).filter(since -> since.isAfter(version)).isPresent()) {
          addedLater.add(parts[1]);
        }
      }
    }
  }

  /** A public class of the SPI or the JDK, if the host has one of that name. */
  Optional<ClassShape> find(String name) {
    Class<?> type;
    try {
      ClassLoader loader =
          name.startsWith(SPI)
              ? Connector.class.getClassLoader()
              : ClassLoader.getPlatformClassLoader();
      type = Class.forName(name.replace('/', '.'), false, loader);
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    }
    if (name.startsWith(SPI)
        && (!Modifier.isPublic(type.getModifiers()) || addedLater.contains(name))) {
      return Optional.empty();
    }
    ClassShape shape = ClassShape.of(type);
    if (!addedLater.isEmpty()) {
      shape.members().keySet().removeIf(member -> addedLater.contains(key(name, member)));
      shape
          .members()
          .replaceAll(
              (member, access) ->
                  addedLater.contains(key(name, member) + " body")
                      ? access | Modifier.ABSTRACT
                      : access);
    }
    return Optional.of(shape);
  }

  private static String key(String owner, Member member) {
    return owner + " " + member.name() + " " + member.descriptor();
  }
}
