package dev.sluice.hive.format.text;

import dev.sluice.spi.context.StatementContext;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;

/** Sums up one scan's suspicions, and gives one warning for each kind when the scan ends. */
final class TextWarnings implements AutoCloseable {
  private static final Comparator<Sighting> EARLIEST =
      Comparator.comparing(Sighting::location).thenComparingLong(Sighting::splitStart);

  private final StatementContext context;
  private final Map<Suspicion, Sighting> sightings = new EnumMap<>(Suspicion.class);

  /** How often a suspicion arose, and where first. */
  record Sighting(String location, long splitStart, String place, long count) {}

  TextWarnings(StatementContext context) {
    this.context = context;
  }

  synchronized void add(Suspicion suspicion, Sighting sighting) {
    sightings.merge(
        suspicion,
        sighting,
        (one, other) -> {
          Sighting first = EARLIEST.compare(one, other) <= 0 ? one : other;
          return new Sighting(
              first.location(), first.splitStart(), first.place(), one.count() + other.count());
        });
  }

  @Override
  public synchronized void close() {
    sightings.forEach(
        (suspicion, first) ->
            context.warn(
                suspicion.describe(first.count(), first.location() + ", " + first.place())));
  }
}
