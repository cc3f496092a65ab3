package dev.sluice.runtime.profile;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A tree of steps, each with facts, counters and timers. Safe for any thread, and live as it runs.
 */
public final class Profile {
  private final String name;
  private final Map<String, String> facts = new LinkedHashMap<>();
  private final Map<String, Long> counters = new LinkedHashMap<>();
  private final Map<String, Duration> timers = new LinkedHashMap<>();
  private final List<Profile> children = new ArrayList<>();

  public Profile(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }

  /** Adds a step below this one. */
  public synchronized Profile child(String childName) {
    Profile child = new Profile(childName);
    children.add(child);
    return child;
  }

  public synchronized void set(String fact, String text) {
    facts.put(fact, text);
  }

  public synchronized void add(String counter, long amount) {
    counters.merge(counter, amount, Long::sum);
  }

  public synchronized void addTime(String timer, long nanos) {
    timers.merge(timer, Duration.ofNanos(nanos), Duration::plus);
  }

  public synchronized Map<String, String> facts() {
    return new LinkedHashMap<>(facts);
  }

  public synchronized Map<String, Long> counters() {
    return new LinkedHashMap<>(counters);
  }

  public synchronized Map<String, Duration> timers() {
    return new LinkedHashMap<>(timers);
  }

  public synchronized List<Profile> children() {
    return List.copyOf(children);
  }

  /** A counter's sum over this step and all below it. */
  public synchronized long total(String counter) {
    long total = counters.getOrDefault(counter, 0L);
    for (Profile child : children) {
      total += child.total(counter);
    }
    return total;
  }

  /** This step's facts, counters and timers, each as {@code Name: value}. */
  public List<String> details() {
    List<String> lines = new ArrayList<>();
    facts().forEach((fact, text) -> lines.add(fact + ": " + text));
    counters().forEach((counter, amount) -> lines.add(counter + ": " + amount));
    timers()
        .forEach(
            (timer, time) ->
                lines.add(String.format(Locale.ROOT, "%s: %.3f ms", timer, time.toNanos() / 1e6)));
    return lines;
  }

  /** The whole tree as indented text. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>(List.of(name));
    details().forEach(line -> lines.add("  " + line));
    children().forEach(child -> child.lines().forEach(line -> lines.add("  " + line)));
    return lines;
  }
}
