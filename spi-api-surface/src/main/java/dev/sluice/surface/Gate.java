package dev.sluice.surface;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The three things that can be done with a checkout's API: check it, record it and freeze it. */
final class Gate {
  static final String SOURCES = "spi/src/main/java";
  static final String RECORDS = "spi-api-surface/records";
  static final String PAGE = "docs/compatibility.md";
  static final String ADDITIONS =
      "plugin-loader/src/main/resources/dev/sluice/loader/check/additions.txt";

  private final Path root;
  private final byte[] builtJar;
  private final Version version;
  private final Version oldest;
  private final Records records;

  Gate(Path root, byte[] builtJar, Version version, Version oldest) {
    this.root = root;
    this.builtJar = builtJar.clone();
    this.version = version;
    this.oldest = oldest;
    this.records = new Records(root.resolve(RECORDS));
  }

  static String command(String action) {
    return "mvn -pl spi-api-surface -am -DskipTests -Dapi=" + action + " package";
  }

  void check() throws IOException {
    records.checkFrozenAreIntact();
    NavigableSet<Version> versions = records.versions();
    if (!versions.contains(version) || !versions.contains(oldest)) {
      throw new GateFailure(
          "API "
              + (versions.contains(version) ? oldest : version)
              + " has no record. Record it:\n  "
              + command("record"));
    } else if (!versions.last().equals(version)) {
      throw new GateFailure(
          "sluice.api.version is "
              + version
              + ", but "
              + versions.last()
              + " is recorded. Raise it again.");
    }
    List<Change> unrecorded = ApiDiff.between(records.jar(version), builtJar);
    if (!unrecorded.isEmpty()) {
      throw new GateFailure(
          "The SPI differs from the record of API "
              + version
              + ":\n"
              + list(unrecorded)
              + calledFor(unrecorded)
              + " Then record it:\n  "
              + command("record"));
    }
    History history = History.of(records);
    checkVersions(history);
    for (Map.Entry<Path, String> file : generated(history).entrySet()) {
      if (!read(file.getKey()).equals(file.getValue())) {
        throw new GateFailure(
            file.getKey()
                + " no longer says what the records do. Write it again:\n  "
                + command("record"));
      }
    }
  }

  /** Writes every record that is not frozen, and what is generated from them. */
  void record() throws IOException {
    records.checkFrozenAreIntact();
    Set<Version> versions = new TreeSet<>(records.versions());
    versions.add(version);
    versions.add(oldest);
    for (Version each : versions) {
      if (!records.isFrozen(each)) {
        records.write(each, RecordWriter.write(root.resolve(SOURCES), each));
      }
    }
    for (Map.Entry<Path, String> file : generated(History.of(records)).entrySet()) {
      Files.writeString(file.getKey(), file.getValue());
    }
    check();
  }

  void freeze() throws IOException {
    check();
    records.freezeAll();
  }

  private String calledFor(List<Change> changes) throws IOException {
    Version major = version.nextMajor();
    String change =
        changes.stream().anyMatch(Change::breaks)
            ? "a new major version: sluice.api.version and sluice.api.oldest both become " + major
            : "a higher version: sluice.api.version becomes " + version.nextMinor();
    return records.isFrozen(version)
        ? "API " + version + " is frozen, so this calls for " + change + ", in pom.xml."
        : "In a released API this would call for "
            + change
            + ". API "
            + version
            + " is not frozen, so it may still change: make sure that you mean it.";
  }

  private void checkVersions(History history) throws IOException {
    for (Map.Entry<Version, List<Change>> step : history.changes().entrySet()) {
      Version after = step.getKey();
      Version before = requireNonNull(records.versions().lower(after));
      List<Change> breaks = step.getValue().stream().filter(Change::breaks).toList();
      if (!breaks.isEmpty() && (after.major() == before.major() || oldest.compareTo(after) < 0)) {
        Version major = after.major() == before.major() ? before.nextMajor() : after;
        throw new GateFailure(
            "API "
                + after
                + " breaks plugins of "
                + before
                + ":\n"
                + list(breaks)
                + "Undo that, or make it a new major version: sluice.api.version and sluice.api.oldest both become "
                + major
                + ", in pom.xml"
                + (major.equals(after) ? "" : ", and the record of " + after + " is deleted")
                + ". Then record it:\n  "
                + command("record"));
      }
    }
  }

  private Map<Path, String> generated(History history) throws IOException {
    return Map.of(
        root.resolve(PAGE),
        history.inPage(read(root.resolve(PAGE))),
        root.resolve(ADDITIONS),
        history.additions());
  }

  private static String read(Path file) throws IOException {
    return Files.readString(file).replace("\r\n", "\n");
  }

  private static String list(List<Change> changes) {
    return changes.stream().map(change -> "  " + change + "\n").collect(Collectors.joining());
  }
}
