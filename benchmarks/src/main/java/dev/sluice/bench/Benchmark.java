package dev.sluice.bench;

import java.io.IOException;
import java.util.List;
import java.util.ServiceLoader;

/** Some related workloads, found through {@link ServiceLoader} and run in a JVM of their own. */
public interface Benchmark {
  /** The name that {@code bin/bench} takes. */
  String name();

  /** Whether {@code bin/bench} with no names runs it. */
  default boolean runsByDefault() {
    return true;
  }

  default List<String> jvmOptions() {
    return List.of("-Xmx4g");
  }

  /**
   * Class path entries that go before the usual ones, for a peer that needs its own versions of
   * libraries.
   */
  default List<String> classPath() throws IOException {
    return List.of();
  }

  void run(Bench bench) throws Exception;
}
