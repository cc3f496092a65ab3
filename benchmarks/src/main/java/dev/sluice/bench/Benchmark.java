package dev.sluice.bench;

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

  void run(Bench bench) throws Exception;
}
