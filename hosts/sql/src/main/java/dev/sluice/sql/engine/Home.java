package dev.sluice.sql.engine;

import dev.sluice.spi.SluiceException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.Objects;

/** The distribution that this code runs from. */
public final class Home {
  private Home() {}

  /** The folder that holds {@code lib}, where this class's jar lies. */
  public static Path directory() {
    try {
      URL jar = Home.class.getProtectionDomain().getCodeSource().getLocation();
      return Path.of(jar.toURI()).resolve("../..").normalize();
    } catch (URISyntaxException e) {
      throw SluiceException.wrap("Cannot tell where Sluice is installed", e);
    }
  }

  /** The product's version, as the jar's manifest states it. */
  public static String version() {
    return Objects.requireNonNullElse(Home.class.getPackage().getImplementationVersion(), "0.0.0");
  }

  /** The plugins that are used unless others are named. */
  public static Path plugins() {
    return directory().resolve("plugins");
  }
}
