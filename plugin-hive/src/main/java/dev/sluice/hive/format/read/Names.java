package dev.sluice.hive.format.read;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds a name among those of a file's columns: as it is spelt, or else in any case. */
public final class Names {
  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> folded = new HashMap<>();

  public Names(List<String> names) {
    for (int i = 0; i < names.size(); i++) {
      exact.putIfAbsent(names.get(i), i);
      folded.putIfAbsent(names.get(i).toLowerCase(Locale.ROOT), i);
    }
  }

  /** The index of a name, or -1. */
  public int find(String name) {
    Integer index = exact.get(name);
    return index != null ? index : folded.getOrDefault(name.toLowerCase(Locale.ROOT), -1);
  }
}
