package dev.sluice.runtime.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class LentThreadTest {
  @Test
  void anInterruptOfATaskDoesNotOutliveItOnTheThreadThatDrains() {
    CompletableFuture<Void> released = new CompletableFuture<>();
    AtomicBoolean interruptedInTask = new AtomicBoolean();
    TaskGroup group = new TaskGroup();
    try (WorkerPool pool = new WorkerPool("busy", 1)) {
      new TaskGroup().on(pool).execute(released::join);
      group
          .on(pool)
          .execute(
              () -> {
                group.interrupt();
                interruptedInTask.set(Thread.currentThread().isInterrupted());
              });
      group.drain();
      released.complete(null);
    }

    assertThat(interruptedInTask).isTrue();
    assertThat(Thread.interrupted()).isFalse();
  }
}
