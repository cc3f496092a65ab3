package dev.sluice.kit;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.sluice.spi.Connector;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.scan.SplitSource;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The rule on freeing resources. A library may keep a thread or a file for good, so the kit repeats
 * each step and looks for growth with the repeats.
 */
final class ReleaseRules {
  private static final int REPEATS = 8;
  private static final Duration TIME_TO_EXIT = Duration.ofSeconds(2);

  private final Fixture sample;

  /** Keeps the garbage collector from closing what the connector did not. */
  private final List<Object> closed = new ArrayList<>();

  ReleaseRules(Fixture sample) {
    this.sample = sample;
  }

  void release() throws Exception {
    try {
      requireNoLeaks();
    } finally {
      Reference.reachabilityFence(closed);
    }
  }

  private void requireNoLeaks() throws Exception {
    requireNoGrowth("reading to the end", () -> sample.read(sample.everything()));
    requireNoGrowth(
        "closing a scan early", () -> stopEarly(sample.connector(), /* interrupt= */ false));
    requireNoGrowth(
        "cancelling a scan", () -> stopEarly(sample.connector(), /* interrupt= */ true));
    Bag.requireSame(
        Rule.RELEASE, "after a cancelled scan", sample.rows(), sample.read(sample.everything()));
    requireNoGrowth(
        "closing a connector",
        () -> {
          try (Connector connector = sample.subject().open()) {
            closed.add(connector);
            stopEarly(connector, /* interrupt= */ false);
          }
        });
  }

  private void stopEarly(Connector connector, boolean interrupt) throws IOException {
    try (Statement statement = sample.subject().begin(connector)) {
      Reading reading = statement.plan(sample.everything());
      SplitSource source = reading.scan().splits(1);
      closed.add(source);
      try (Scanner scanner = reading.open(SplitRules.firstSplits(source).get(0))) {
        closed.add(scanner);
        if (interrupt) {
          Thread.currentThread().interrupt();
        }
        try {
          Optional<Batch> batch = scanner.next();
          if (batch.isPresent()) {
            List<List<@Nullable Object>> unused = reading.passing(scanner, batch.get());
          }
        } catch (IOException | SluiceException e) {
          if (!interrupt) {
            throw e;
          }
        } finally {
          Thread.interrupted();
        }
      }
    }
  }

  private static void requireNoGrowth(String step, Rule.Check action) throws Exception {
    action.run();
    Set<Thread> threadsBefore = Thread.getAllStackTraces().keySet();
    long filesBefore = openFiles();
    for (int i = 0; i < REPEATS; i++) {
      action.run();
    }
    List<String> threads = survivors(threadsBefore);
    long files = openFiles() - filesBefore;
    String when = step + " " + REPEATS + " times left ";
    Rule.RELEASE.require(threads.size() < REPEATS, when + "the threads " + threads);
    Rule.RELEASE.require(files <= REPEATS / 2, when + files + " files or sockets open");
  }

  /** The new threads that do not exit, if there are enough of them to be one a repeat. */
  private static List<String> survivors(Set<Thread> before) throws InterruptedException {
    List<Thread> started =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> !before.contains(thread) && !(thread instanceof ForkJoinWorkerThread))
            .toList();
    long deadline = System.nanoTime() + (started.size() < REPEATS ? 0 : TIME_TO_EXIT.toNanos());
    for (Thread thread : started) {
      TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
    }
    return started.stream().filter(Thread::isAlive).map(Thread::getName).toList();
  }

  /** Only Unix JVMs count their open files. */
  private static long openFiles() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
        ? unix.getOpenFileDescriptorCount()
        : 0;
  }
}
