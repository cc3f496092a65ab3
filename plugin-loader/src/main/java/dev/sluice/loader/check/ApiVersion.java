package dev.sluice.loader.check;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A version of the connector API, as in the manifest attribute {@code Sluice-Api-Version}. */
public record ApiVersion(int major, int minor) implements Comparable<ApiVersion> {
  /** The manifest attribute that states the version that a plugin was built for. */
  public static final String STAMP = "Sluice-Api-Version";

  private static final Pattern TEXT = Pattern.compile("(\\d{1,6})\\.(\\d{1,6})");

  /** Reads {@code major.minor}. The result is empty for any other text. */
  public static Optional<ApiVersion> parse(String text) {
    Matcher parts = TEXT.matcher(text.strip());
    return parts.matches()
        ? Optional.of(
            new ApiVersion(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))))
        : Optional.empty();
  }

  public boolean isAfter(ApiVersion other) {
    return compareTo(other) > 0;
  }

  @Override
  public int compareTo(ApiVersion other) {
    return major == other.major
        ? Integer.compare(minor, other.minor)
        : Integer.compare(major, other.major);
  }

  @Override
  public String toString() {
    return major + "." + minor;
  }
}
