package dev.sluice.surface;

import java.util.Comparator;

/** An API version, as the name of a record. */
record Version(int major, int minor) implements Comparable<Version> {
  static Version parse(String text) {
    String[] parts = text.strip().split("\\.", -1);
    if (parts.length != 2) {
      throw new GateFailure("'" + text + "' is not an API version. Write major.minor.");
    }
    return new Version(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
  }

  Version nextMinor() {
    return new Version(major, minor + 1);
  }

  Version nextMajor() {
    return new Version(major + 1, 0);
  }

  @Override
  public int compareTo(Version other) {
    return Comparator.comparingInt(Version::major)
        .thenComparingInt(Version::minor)
        .compare(this, other);
  }

  @Override
  public String toString() {
    return major + "." + minor;
  }
}
