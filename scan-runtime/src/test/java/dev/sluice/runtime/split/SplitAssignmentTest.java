package dev.sluice.runtime.split;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.scan.SplitBatch;
import dev.sluice.spi.scan.SplitSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SplitAssignmentTest {
  private static final List<String> BACKENDS = List.of("a", "b", "c");

  /** The workers' queue: a task runs only when the test says so. */
  private final List<Runnable> tasks = new ArrayList<>();

  private boolean rejecting;

  private enum Ending {
    DRAINED,
    SOURCE_FAILS,
    CLOSED,
    CLOSED_DURING_A_CALL,
    REJECTED
  }

  @ParameterizedTest
  @EnumSource(Ending.class)
  void noSplitIsLostOrRepeatedUnderAnyInterleaving(Ending ending) {
    int stoppedEarly = 0;
    for (int seed = 0; seed < 400; seed++) {
      stoppedEarly += runInterleaving(new Random(seed), ending, "seed " + seed) ? 0 : 1;
    }
    if (ending == Ending.DRAINED) {
      assertThat(stoppedEarly).isZero();
    } else {
      assertThat(stoppedEarly).isGreaterThan(200);
    }
  }

  private boolean runInterleaving(Random random, Ending ending, String seed) {
    NumberedSplits scan = new NumberedSplits(random.nextInt(9), 1 + random.nextInt(60));
    SplitOptions options =
        new SplitOptions(
            BACKENDS.subList(0, 1 + random.nextInt(3)),
            1 + random.nextInt(9),
            1 + random.nextInt(3),
            1 + random.nextInt(3),
            random.nextBoolean());
    SplitAssignment assignment = assign(scan, options);
    int stopAfter = random.nextInt(scan.total());
    scan.failAt = ending == Ending.SOURCE_FAILS ? stopAfter : -1;
    rejecting = false;
    List<Integer> fetched = new ArrayList<>();
    boolean failed = false;
    for (int step = 0; !failed && !assignment.isFinished(); step++) {
      assertThat(step).as("%s makes progress", seed).isLessThan(100_000);
      if (fetched.size() >= stopAfter / 2) {
        switch (ending) {
          case CLOSED -> assignment.close();
          case CLOSED_DURING_A_CALL -> scan.duringNext = assignment::close;
          case REJECTED -> rejecting = true;
          default -> {}
        }
      }
      if (!tasks.isEmpty() && random.nextBoolean()) {
        tasks.remove(random.nextInt(tasks.size())).run();
        continue;
      }
      int max = 1 + random.nextInt(12);
      try {
        List<Split> splits = assignment.poll(random.nextInt(options.backends().size()), max);
        assertThat(splits.size()).as(seed).isLessThanOrEqualTo(max);
        fetched.addAll(ids(splits));
      } catch (SluiceException e) {
        failed = true;
      }
    }
    runTasks();
    assertThat(fetched).as(seed).doesNotHaveDuplicates();
    assertThat(assignment.isFinished()).as(seed).isNotEqualTo(failed);
    if (!failed) {
      assertThat(fetched).as(seed).hasSize(scan.total());
    }
    assertThat(assignment.peakQueued())
        .as(seed)
        .isLessThanOrEqualTo(options.batchSize() * options.queueCapacity());
    assertThat(scan.mostOpenChildren.get()).as(seed).isLessThanOrEqualTo(options.workers());
    assertSourcesWereClosedOnce(scan);
    return !failed;
  }

  @ParameterizedTest
  @CsvSource({"3,1,1", "7,2,4", "128,32,1", "128,32,4"})
  void backendsOnRealThreadsGetEverySplitOnce(int batchSize, int capacity, int workers)
      throws Exception {
    NumberedSplits scan = new NumberedSplits(40, 500);
    ExecutorService pool = Executors.newFixedThreadPool(workers);
    ExecutorService consumers = Executors.newCachedThreadPool();
    try (SplitAssignment assignment =
        new SplitAssignment(
            scan,
            new SplitOptions(BACKENDS, batchSize, capacity, workers, false),
            pool,
            () -> {})) {
      List<Callable<List<Integer>>> drains = new ArrayList<>();
      IntStream.range(0, 3)
          .forEach(backend -> drains.add(() -> drain(assignment, backend, 1 + 50 * backend)));
      List<Future<List<Integer>>> results = consumers.invokeAll(drains);
      List<Integer> all = new ArrayList<>();
      for (Future<List<Integer>> result : results) {
        all.addAll(result.get());
      }
      Collections.sort(all);
      assertThat(all).isEqualTo(IntStream.range(0, scan.total()).boxed().toList());
      assertThat(results.get(0).get())
          .as("splits that prefer b")
          .isNotEmpty()
          .noneMatch(id -> id % 5 == 0);
      assertSourcesWereClosedOnce(scan);
    } finally {
      pool.shutdownNow();
      consumers.shutdownNow();
    }
  }

  @Test
  void fullQueueReleasesItsWorkerAndResumes() {
    NumberedSplits scan = new NumberedSplits(0, 1_000_000);
    SplitAssignment assignment = assign(scan, oneBackend(128, 32, false));
    assertThat(assignment.poll(0, 128)).hasSize(128);
    runTasks();
    assertThat(assignment.waiting()).isEqualTo(4096);
    long generated = assignment.generated();

    assertThat(assignment.poll(0, 128)).hasSize(128);
    runTasks();
    assertThat(assignment.generated()).isEqualTo(generated + 128);
    assertThat(assignment.peakQueued()).isEqualTo(4096);
  }

  @Test
  void fetchKeepsTheRestOfTheLastBatch() throws InterruptedException {
    SplitAssignment assignment = assign(new NumberedSplits(0, 5), oneBackend(128, 32, false));
    assertThat(ids(assignment.fetch(0, 2))).containsExactly(0, 1);
    runTasks();
    assertThat(ids(assignment.fetch(0, 2))).containsExactly(2, 3);
    assertThat(ids(assignment.fetch(0, 2))).containsExactly(4);
    assertThat(assignment.fetch(0, 2)).isEmpty();
  }

  @Test
  void failureReachesEveryLaterFetch() {
    NumberedSplits scan = new NumberedSplits(0, 5);
    scan.failAt = 3;
    SplitAssignment assignment = assign(scan, oneBackend(128, 32, false));
    for (int i = 0; i < 2; i++) {
      assertThatThrownBy(() -> assignment.fetch(0, 1)).hasMessageContaining("the listing broke");
    }
  }

  @Test
  void interruptionReachesTheWaitingConsumer() throws InterruptedException {
    SplitAssignment assignment = assign(new NumberedSplits(0, 5), oneBackend(2, 1, false));
    assertThat(assignment.fetch(0, 2)).hasSize(2);
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> assignment.fetch(0, 2)).isInstanceOf(InterruptedException.class);
  }

  @Test
  void pacedListingGrowsItsHintAndKeepsJustAhead() {
    NumberedSplits scan = new NumberedSplits(0, 1_000_000);
    SplitAssignment assignment = assign(scan, oneBackend(128, 32, true));
    for (int fetched = 1; fetched <= 1000; fetched++) {
      assertThat(assignment.poll(0, 1)).hasSize(1);
      runTasks();
      assertThat(assignment.generated()).isLessThanOrEqualTo(4L * fetched + 4);
    }
    assertThat(scan.hints).startsWith(4).endsWith(128).isSorted();
  }

  @Test
  void eagerSourceListsEverythingBeforeItsFirstSplit() throws IOException {
    NumberedSplits scan = new NumberedSplits(4, 10);
    List<Split> splits = new ArrayList<>();
    try (SplitSource source = new EagerSource(scan.splits(3), 3, Optional.empty(), count -> {})) {
      for (Optional<SplitBatch> batch = source.next(); batch.isPresent(); batch = source.next()) {
        splits.addAll(batch.get().splits());
        if (!splits.isEmpty()) {
          assertThat(scan.opened).hasSize(5);
          assertSourcesWereClosedOnce(scan);
        }
      }
    }
    assertThat(ids(splits)).isEqualTo(IntStream.range(0, 50).boxed().toList());
  }

  private SplitAssignment assign(Scan scan, SplitOptions options) {
    return new SplitAssignment(
        scan,
        options,
        task -> {
          if (rejecting) {
            throw new RejectedExecutionException();
          }
          tasks.add(task);
        },
        () -> {});
  }

  private void runTasks() {
    while (!tasks.isEmpty()) {
      tasks.remove(0).run();
    }
  }

  private static SplitOptions oneBackend(int batchSize, int capacity, boolean paced) {
    return new SplitOptions(List.of("a"), batchSize, capacity, 1, paced);
  }

  private static List<Integer> drain(SplitAssignment assignment, int backend, int max)
      throws InterruptedException {
    List<Integer> ids = new ArrayList<>();
    for (List<Split> splits = assignment.fetch(backend, max);
        !splits.isEmpty();
        splits = assignment.fetch(backend, max)) {
      ids.addAll(ids(splits));
    }
    return ids;
  }

  private static List<Integer> ids(List<Split> splits) {
    return splits.stream().map(split -> ((NumberedSplits.Numbered) split).id()).toList();
  }

  private static void assertSourcesWereClosedOnce(NumberedSplits scan) {
    assertThat(scan.opened).allMatch(source -> source.closes.get() == 1, "closed once");
    assertThat(scan.overlapped).as("a source was called after or during another call").isFalse();
  }
}
