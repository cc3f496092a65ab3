package dev.sluice.surface;

import dev.sluice.spi.Connector;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the gate inside the build, on the SPI jar that the build has just made. */
public final class Main {
  private Main() {}

  /** Takes the action, the checkout's root, the API version and the oldest loadable version. */
  public static void main(String[] arguments) throws IOException {
    Gate gate =
        new Gate(
            Path.of(arguments[1]).normalize(),
            Files.readAllBytes(locationOf(Connector.class)),
            Version.parse(arguments[2]),
            Version.parse(arguments[3]));
    switch (arguments[0]) {
      case "check" -> gate.check();
      case "record" -> gate.record();
      case "freeze" -> gate.freeze();
      default ->
          throw new GateFailure(
              "-Dapi=" + arguments[0] + " is no action. Give check, record or freeze.");
    }
  }

  static Path locationOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
