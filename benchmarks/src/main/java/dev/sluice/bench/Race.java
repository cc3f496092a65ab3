package dev.sluice.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Times one piece of work. Each contender warms up alone for the same time. Then they take turns,
 * with fresh literals each round and in rotating order, and their answers are compared.
 */
public final class Race {
  private static final int MOST_ROUNDS = 2000;

  private record Peer(String name, Contender contender, double target) {}

  private final String work;
  private final Contender sluice;
  private final Consumer<Result> report;
  private final List<Peer> peers = new ArrayList<>();
  private Agreement agreement = Agreement.SAME_ROWS;
  private Duration time = Duration.ofMillis(Long.getLong("sluice.bench.millis", 2000));
  private int leastRounds = 7;

  Race(String work, Contender sluice, Consumer<Result> report) {
    this.work = work;
    this.sluice = sluice;
    this.report = report;
  }

  /** Adds a peer. {@code target} is how many times faster Sluice must be, or 0 for no target. */
  public Race against(String name, Contender contender, double target) {
    peers.add(new Peer(name, contender, target));
    return this;
  }

  public Race agreement(Agreement value) {
    agreement = value;
    return this;
  }

  /** Scales the time for warming up and for measuring: below 1 for one race among many. */
  public Race effort(double factor) {
    time = Duration.ofNanos((long) (time.toNanos() * factor));
    return this;
  }

  /** The fewest timed rounds, for work that takes seconds. */
  public Race rounds(int least) {
    leastRounds = least;
    return this;
  }

  /**
   * Runs the race and reports it. Returns Sluice's timing, then each peer's. {@code --only} may
   * skip it: then none.
   */
  public List<Timing> run() throws Exception {
    if (!Pattern.compile(System.getProperty("sluice.bench.only", "")).matcher(work).find()) {
      return List.of();
    }
    List<Contender> contenders = new ArrayList<>(List.of(sluice));
    peers.forEach(peer -> contenders.add(peer.contender()));
    Random seeds = new Random();
    for (Contender contender : contenders) {
      long end = System.nanoTime() + time.toNanos();
      do {
        contender.prepare(new Random(seeds.nextLong())).call();
      } while (System.nanoTime() < end);
    }
    List<Timing> timings = measure(contenders, seeds);
    if (peers.isEmpty()) {
      report.accept(Result.note(work, timings.get(0).toString()));
    }
    for (int i = 0; i < peers.size(); i++) {
      report.accept(
          Result.of(
              work,
              timings.get(0),
              peers.get(i).name(),
              timings.get(i + 1),
              peers.get(i).target()));
    }
    return timings;
  }

  private List<Timing> measure(List<Contender> contenders, Random seeds) throws Exception {
    long[][] nanos = new long[contenders.size()][MOST_ROUNDS];
    long end = System.nanoTime() + time.toNanos();
    int round = 0;
    for (; round < leastRounds || (round < MOST_ROUNDS && System.nanoTime() < end); round++) {
      long seed = seeds.nextLong();
      List<List<List<@Nullable Object>>> answers =
          new ArrayList<>(Collections.nCopies(contenders.size(), List.of()));
      for (int turn = 0; turn < contenders.size(); turn++) {
        int index = (round + turn) % contenders.size();
        Callable<List<List<@Nullable Object>>> timed =
            contenders.get(index).prepare(new Random(seed));
        long start = System.nanoTime();
        answers.set(index, timed.call());
        nanos[index][round] = System.nanoTime() - start;
      }
      try {
        answers
            .subList(1, answers.size())
            .forEach(theirs -> agreement.check(answers.get(0), theirs));
      } catch (IllegalStateException e) {
        throw new IllegalStateException("The answers to '" + work + "' differ for seed " + seed, e);
      }
    }
    int rounds = round;
    return Arrays.stream(nanos).map(times -> Timing.of(Arrays.copyOf(times, rounds))).toList();
  }
}
