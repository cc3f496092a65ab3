package dev.sluice.loader.check;

/**
 * One reason why a plugin would not load.
 *
 * @param message a sentence that names the jar, class or member
 */
public record Problem(Kind kind, String message) {
  /** The kinds of problem, each with what to do about it. */
  public enum Kind {
    UNREADABLE("Copy the plugin's jars again."),
    NO_PROVIDER("Name the provider class in META-INF/services/dev.sluice.spi.ConnectorProvider."),
    NO_STAMP("Add the API version that it was built for to that jar's manifest."),
    API_TOO_NEW("Rebuild it against the host's API, or upgrade the host."),
    API_TOO_OLD("Rebuild it against the host's API."),
    MISSING_CLASS("Rebuild it against the host's API."),
    MISSING_METHOD("Rebuild it against the host's API."),
    MISSING_FIELD("Rebuild it against the host's API."),
    NOT_IMPLEMENTED("Rebuild it against the host's API."),
    JAVA_TOO_NEW("Compile it for an older Java, or run the host on a newer one.");

    private final String remedy;

    Kind(String remedy) {
      this.remedy = remedy;
    }
  }

  /** What to do about it. */
  public String remedy() {
    return kind.remedy;
  }
}
