package dev.sluice.cli.shell;

import dev.sluice.cli.Streams;
import dev.sluice.runtime.profile.Profile;
import dev.sluice.runtime.scan.ScanCounters;
import dev.sluice.spi.context.Counters;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** On a terminal, a line that shows a long statement's counters until it has something to print. */
final class Progress implements AutoCloseable {
  private static final String ERASE_LINE = "\r\033[K";
  private static final long QUIET_MILLIS = 500;
  private static final long REFRESH_MILLIS = 200;

  private final Profile profile;
  private final PrintWriter screen;
  private final long start = System.nanoTime();
  private boolean shown;
  private boolean closed;

  Progress(Profile profile, Streams streams) {
    this.profile = profile;
    this.screen = streams.err();
    if (streams.terminal()) {
      drawAfter(QUIET_MILLIS);
    }
  }

  /** A stream whose first bytes take the line away. */
  OutputStream clearedBy(OutputStream results) {
    return new FilterOutputStream(results) {
      @Override
      public void write(byte[] bytes, int from, int length) throws IOException {
        Progress.this.close();
        results.write(bytes, from, length);
      }
    };
  }

  @Override
  public synchronized void close() {
    if (shown) {
      screen.print(ERASE_LINE);
      screen.flush();
    }
    shown = false;
    closed = true;
  }

  synchronized void draw() {
    if (!closed) {
      screen.printf(
          Locale.ROOT, "%s%.1f s%s", ERASE_LINE, (System.nanoTime() - start) / 1e9, reading());
      shown = true;
      drawAfter(REFRESH_MILLIS);
    }
  }

  /** Splits are listed as they are read, so there is no total to count towards. */
  private String reading() {
    long splits = profile.total(ScanCounters.SPLITS_READ);
    return splits == 0
        ? ""
        : String.format(
            Locale.ROOT,
            ", rows %,d, MB %,d, splits %,d",
            profile.total(ScanCounters.ROWS_READ),
            profile.total(Counters.SCAN_BYTES) >> 20,
            splits);
  }

  private void drawAfter(long millis) {
    CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS, Runnable::run)
        .execute(this::draw);
  }
}
