package dev.sluice.loader.check;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/**
 * The versions that this build of Sluice was made with.
 *
 * @param version the version of the Maven artifacts
 * @param api the API version of this host
 * @param oldestApi the oldest API version whose plugins it loads
 */
public record Release(String version, ApiVersion api, ApiVersion oldestApi) {
  /** This build. */
  public static final Release CURRENT = read();

  private static Release read() {
    Properties built = new Properties();
    try (InputStream in = Release.class.getResourceAsStream("release.properties")) {
      built.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Release(
        requireNonNull(built.getProperty("version")),
        ApiVersion.parse(built.getProperty("api", "")).orElseThrow(),
        ApiVersion.parse(built.getProperty("oldestApi", "")).orElseThrow());
  }
}
