package dev.sluice.bench.soak;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToLongFunction;

/**
 * Fifty clients mix scans, writes, compaction, cancels and reloads, for {@code --seconds}. The run
 * is cut into rounds, and the JVM's footprint is taken between them.
 */
public final class SoakBenchmark implements Benchmark {
  private static final int CLIENTS = 50;
  private static final int ROUNDS = 10;
  private static final Duration HANG = Duration.ofMinutes(2);

  @Override
  public String name() {
    return "soak";
  }

  @Override
  public boolean runsByDefault() {
    return false;
  }

  /** Soft references would hide, until memory ran short, what reloads have freed. */
  @Override
  public List<String> jvmOptions() {
    return List.of("-Xmx2g", "-XX:SoftRefLRUPolicyMSPerMB=0");
  }

  @Override
  public void run(Bench bench) throws Exception {
    Duration round =
        Duration.ofSeconds(Long.getLong("sluice.bench.seconds", 600)).dividedBy(ROUNDS);
    Path folder = bench.scratch();
    Map<Client.Action, LongAdder> done = new ConcurrentHashMap<>();
    List<Footprint> footprints = new ArrayList<>();
    List<Client> clients = new ArrayList<>();
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    try (Connection first = bench.sluice(folder)) {
      Client.createTables(first);
      for (int id = 0; id < CLIENTS; id++) {
        clients.add(new Client(id, bench.sluice(folder), done));
      }
      for (int i = 0; i < ROUNDS; i++) {
        runRound(threads, clients, round);
        footprints.add(Footprint.now());
      }
      for (Client client : clients) {
        client.close();
      }
    } finally {
      threads.shutdownNow();
    }
    bench.note("soak: checked actions", new TreeMap<>(done).toString());
    List<String> growing = new ArrayList<>();
    report(bench, "heap in MB", footprints, Footprint::heapMegabytes, growing);
    report(bench, "threads", footprints, Footprint::threads, growing);
    report(bench, "open files", footprints, Footprint::openFiles, growing);
    report(bench, "loaded classes", footprints, Footprint::classes, growing);
    if (!growing.isEmpty()) {
      throw new AssertionError("Not flat: " + growing);
    }
  }

  private static void runRound(ExecutorService threads, List<Client> clients, Duration length)
      throws InterruptedException, ExecutionException {
    long end = System.nanoTime() + length.toNanos();
    List<Future<Integer>> running =
        clients.stream().map(client -> threads.submit(() -> client.runUntil(end))).toList();
    for (Future<Integer> client : running) {
      try {
        client.get(end + HANG.toNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
      } catch (TimeoutException e) {
        Thread.getAllStackTraces()
            .forEach(
                (thread, frames) -> System.err.println(thread + " " + Arrays.toString(frames)));
        throw new AssertionError("A statement hangs", e);
      }
    }
  }

  /**
   * A measure grows if its least in the last three rounds is a quarter above its most in the first
   * four.
   */
  private static void report(
      Bench bench,
      String measure,
      List<Footprint> footprints,
      ToLongFunction<Footprint> part,
      List<String> growing) {
    List<Long> series = footprints.stream().map(part::applyAsLong).toList();
    bench.note("soak: " + measure + " by round", series.toString());
    if (4 * Collections.min(series.subList(ROUNDS - 3, ROUNDS))
        > 5 * Collections.max(series.subList(0, 4))) {
      growing.add(measure);
    }
  }
}
