package dev.sluice.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.loader.guard.Guard;
import dev.sluice.spi.Connector;
import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.ConnectorContext;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;

/**
 * The catalog under test. Its provider is wrapped as a host wraps it, so a null or a malformed
 * vector fails here as it would there.
 */
record Subject(
    ConnectorProvider provider, PropertyValues properties, PropertyValues settings, Path directory)
    implements ConnectorContext {
  static Subject of(
      ConnectorProvider own,
      Map<String, String> properties,
      Map<String, String> settings,
      Path directory) {
    ConnectorProvider provider = new Guard(own.name(), own.getClass().getClassLoader()).wrap(own);
    return new Subject(
        provider,
        PropertyValues.parse(provider.catalogProperties(), properties, directory),
        PropertyValues.parse(provider.settings(), settings, directory),
        directory);
  }

  Connector open() throws IOException {
    return provider.create(this);
  }

  Statement begin(Connector connector) {
    return new Statement(connector, new RecordingContext(settings));
  }

  /** Whether some text, read from bytes as ISO 8859-1, holds the value of a secret property. */
  boolean leaksSecret(byte[] bytes) {
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    return provider.catalogProperties().stream()
        .filter(Property::isSecret)
        .flatMap(property -> properties.find(property).stream())
        .map(secret -> new String(secret.toString().getBytes(UTF_8), StandardCharsets.ISO_8859_1))
        .anyMatch(secret -> !secret.isEmpty() && text.contains(secret));
  }

  @Override
  public String catalog() {
    return "conformance";
  }

  @Override
  public Clock clock() {
    return Clock.systemUTC();
  }
}
