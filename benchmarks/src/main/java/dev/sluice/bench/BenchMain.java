package dev.sluice.bench;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Consumer;

/** {@code bin/bench}: runs each chosen benchmark in a fresh JVM, and prints one table. */
public final class BenchMain {
  private BenchMain() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Map<String, Benchmark> known = benchmarks();
    List<Benchmark> chosen = new ArrayList<>();
    List<String> options =
        new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
    for (String arg : args) {
      if (known.containsKey(arg)) {
        chosen.add(known.get(arg));
      } else if (arg.equals("--chart")) {
        Path docs = Path.of(System.getProperty("sluice.root"), "docs");
        Files.writeString(
            docs.resolve("performance.svg"),
            Chart.of(Files.readString(docs.resolve("performance.md"))));
        return;
      } else if (arg.matches("--only=.+|--(millis|seconds)=\\d+")) {
        options.add("-Dsluice.bench." + arg.substring(2));
      } else {
        System.err.println(
            "Usage: bin/bench [--only=REGEX] [--millis=2000] [--seconds=600] [NAME...] | --chart\nNames: "
                + String.join(" ", known.keySet()));
        System.exit(2);
      }
    }
    if (chosen.isEmpty()) {
      known.values().stream().filter(Benchmark::runsByDefault).forEach(chosen::add);
    }
    System.out.println(Result.HEADER);
    boolean failed = false;
    for (Benchmark benchmark : chosen) {
      failed |= fork(benchmark, options) != 0;
    }
    System.exit(failed ? 1 : 0);
  }

  private static Map<String, Benchmark> benchmarks() {
    Map<String, Benchmark> byName = new LinkedHashMap<>();
    ServiceLoader.load(Benchmark.class)
        .forEach(benchmark -> byName.put(benchmark.name(), benchmark));
    return byName;
  }

  private static int fork(Benchmark benchmark, List<String> options)
      throws IOException, InterruptedException {
    List<String> classPath = new ArrayList<>(benchmark.classPath());
    classPath.add(System.getProperty("java.class.path"));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(benchmark.jvmOptions());
    command.addAll(options);
    command.addAll(
        List.of(
            "-cp",
            String.join(File.pathSeparator, classPath),
            Fork.class.getName(),
            benchmark.name()));
    return new ProcessBuilder(command).inheritIO().start().waitFor();
  }

  /** The JVM of one benchmark. */
  public static final class Fork {
    private Fork() {}

    public static void main(String[] args) {
      int status = 0;
      Consumer<Result> report = System.out::println;
      try (Bench bench = new Bench(report)) {
        requireNonNull(benchmarks().get(args[0])).run(bench);
      } catch (Throwable e) {
        System.out.println(Result.note(args[0], "failed"));
        e.printStackTrace(System.err);
        status = 1;
      }
      System.exit(status);
    }
  }
}
