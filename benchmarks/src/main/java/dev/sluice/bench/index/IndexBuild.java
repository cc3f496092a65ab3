package dev.sluice.bench.index;

import dev.sluice.bench.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What building an index cost. */
record IndexBuild(long nanos, long bytes) {
  interface Work {
    void run() throws Exception;
  }

  /** Times some work, and measures how much it adds to a folder. */
  static IndexBuild of(Path folder, Work work) throws Exception {
    long before = size(folder);
    long start = System.nanoTime();
    work.run();
    return new IndexBuild(System.nanoTime() - start, size(folder) - before);
  }

  @Override
  public String toString() {
    return Timing.rounded(bytes / 1e6) + " MB in " + Timing.rounded(nanos / 1e9) + " s";
  }

  private static long size(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    }
  }
}
