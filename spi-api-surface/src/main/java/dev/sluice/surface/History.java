package dev.sluice.surface;

import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What each version changed, written out for readers and for the loader. */
record History(NavigableMap<Version, List<Change>> changes) {
  private static final Pattern TABLE =
      Pattern.compile("(?s)(?<=<!-- differences -->\n).*(?=<!-- /differences -->)");

  static History of(Records records) throws IOException {
    NavigableMap<Version, List<Change>> changes = new TreeMap<>();
    NavigableSet<Version> versions = records.versions();
    for (Version version : versions) {
      Version previous = versions.lower(version);
      if (previous != null) {
        changes.put(version, ApiDiff.between(records.jar(previous), records.jar(version)));
      }
    }
    return new History(changes);
  }

  /** A docs page with the table of differences between its markers. */
  String inPage(String page) {
    StringBuilder table =
        new StringBuilder(
            "| Version | Member | Change | Older plugins |\n| --- | --- | --- | --- |\n");
    changes
        .descendingMap()
        .forEach(
            (version, list) ->
                list.forEach(
                    change ->
                        table.append(
                            "| %s | `%s` | %s | %s |\n"
                                .formatted(
                                    version,
                                    change.member(),
                                    change.what(),
                                    change.breaks() ? "must be rebuilt" : "run unchanged"))));
    Matcher place = TABLE.matcher(page);
    if (!place.find()) {
      throw new GateFailure(
          "The compatibility page has lost its <!-- differences --> markers. Put them back.");
    }
    return place.replaceFirst(Matcher.quoteReplacement(table.toString()));
  }

  /** The list from which the loader works out what an older host lacks. */
  String additions() {
    StringBuilder list =
        new StringBuilder(
            "# What each API version added. Generated from the records in spi-api-surface.\n");
    changes.forEach(
        (version, all) ->
            all.stream()
                .flatMap(change -> change.added().stream())
                .forEach(key -> list.append(version).append(' ').append(key).append('\n')));
    return list.toString();
  }
}
