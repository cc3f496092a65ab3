package dev.sluice.bench.spark;

import dev.sluice.bench.Benchmark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A benchmark whose JVM is set up for Spark. */
abstract class InSpark implements Benchmark {
  @Override
  public List<String> classPath() throws IOException {
    return List.of(
        Files.readString(
            Path.of(System.getProperty("sluice.root"), "hosts/spark/target/spark-class-path.txt")),
        Path.of(System.getProperty("sluice.home"), "spark/sluice-spark.jar").toString());
  }

  @Override
  public List<String> jvmOptions() {
    return Stream.concat(
            Stream.of("-Xmx4g", "-Dslf4j.internal.verbosity=ERROR"),
            Stream.of("java.lang.invoke", "java.nio", "sun.nio.ch", "sun.util.calendar")
                .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED"))
        .toList();
  }
}
