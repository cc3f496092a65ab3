package dev.sluice.loader;

import static dev.sluice.loader.TestPlugin.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.loader.check.Release;
import dev.sluice.spi.config.Property;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadTest {
  @TempDir Path directory;
  @TempDir Path journal;

  /**
   * A version that answers from a class it has not loaded before, and notes each open and close.
   */
  private TestPlugin version(int number) {
    String members =
        """
        static class Late { static int version() { return %d; } }
        void opening(ConnectorContext context) throws IOException { note("open"); }
        void closing(ConnectorContext context) throws IOException { note("close"); }
        void note(String what) throws IOException {
          try (Writer out = new FileWriter("%s", true)) { out.write(what + " %d\\n"); }
        }
        """
            .formatted(number, journal.resolve("events"), number);
    return TestPlugin.answering("acme", "Late.version()", members);
  }

  private List<String> events() throws IOException {
    return Files.readAllLines(journal.resolve("events"));
  }

  private Catalog catalog(Plugins plugins) {
    return plugins.catalog("c", Map.of("connector.name", "acme"), directory);
  }

  @Test
  void runningStatementsFinishOnTheOldCodeAfterItsJarIsOverwritten() throws IOException {
    version(1).install(directory, "acme");
    try (Plugins plugins = Plugins.in(directory)) {
      Catalog catalog = catalog(plugins);
      Lease running = catalog.lease();
      version(2).resource("a-shift-of-every-offset", "x".repeat(999)).install(directory, "acme");
      plugins.reload("ACME");

      try (Lease fresh = catalog.lease()) {
        assertThat(answer(fresh)).isEqualTo("2");
        assertThat(fresh.generation()).isNotEqualTo(running.generation());
      }
      assertThat(answer(running)).isEqualTo("1");
      assertThat(events()).containsExactly("open 1", "open 2");
      running.close();
      running.close();
      assertThat(events()).containsExactly("open 1", "open 2", "close 1");
    }
    assertThat(events()).containsExactly("open 1", "open 2", "close 1", "close 2");
  }

  @Test
  void aBadNewVersionLeavesTheOldOneServing() throws IOException {
    version(1).install(directory, "acme");
    Map<String, TestPlugin> bad =
        Map.of(
            "needs API 999.0", version(2).stamped("999.0"),
            "no longer provides", TestPlugin.answering("renamed", "2"),
            "cannot connect",
                TestPlugin.answering(
                    "acme",
                    "2",
                    "void opening(ConnectorContext c) { throw new Error(\"cannot connect\"); }"));
    try (Plugins plugins = Plugins.in(directory)) {
      Catalog catalog = catalog(plugins);
      assertThat(answer(catalog)).isEqualTo("1");
      for (Map.Entry<String, TestPlugin> attempt : bad.entrySet()) {
        attempt.getValue().install(directory, "acme");
        assertThatThrownBy(() -> plugins.reload("acme"))
            .hasMessageContainingAll("nothing has changed", attempt.getKey());
        assertThat(answer(catalog)).isEqualTo("1");
      }
      assertThat(events()).containsExactly("open 1");
    }
  }

  @Test
  void reloadTakesUpANewOrRepairedPluginAndItsSettings() throws IOException {
    try (Plugins plugins = Plugins.in(directory)) {
      Catalog catalog = catalog(plugins);
      assertThat(plugins.settings()).isEmpty();
      TestPlugin plugin =
          TestPlugin.answering(
              "acme",
              "1",
              "public List<Property<?>> settings() { return List.of(Property.bool(\"fast\", \"\")); }");
      plugin.stamped(null).install(directory, "acme");
      assertThatThrownBy(() -> plugins.reload("acme"))
          .hasMessageContaining("no Sluice-Api-Version");
      assertThatThrownBy(catalog::lease).hasMessageContaining("no Sluice-Api-Version");

      plugin.stamped(Release.CURRENT.api().toString()).install(directory, "acme");
      assertThat(plugins.reload("acme").connectors()).containsExactly("acme");
      assertThat(answer(catalog)).isEqualTo("1");
      assertThat(plugins.settings()).extracting(Property::name).containsExactly("fast");
    }
  }

  @Test
  void everyConnectorClosesOnceUnderConcurrentLeasesAndReloads() throws Exception {
    version(1).install(directory, "acme");
    ExecutorService clients = Executors.newFixedThreadPool(3);
    AtomicBoolean done = new AtomicBoolean();
    try (Plugins plugins = Plugins.in(directory)) {
      Catalog catalog = catalog(plugins);
      Callable<Void> client =
          () -> {
            do {
              assertThat(answer(catalog)).isEqualTo("1");
            } while (!done.get());
            return null;
          };
      List<Future<Void>> running = Stream.generate(() -> clients.submit(client)).limit(3).toList();
      for (int i = 0; i < 30; i++) {
        plugins.reload("acme");
      }
      done.set(true);
      for (Future<Void> finished : running) {
        finished.get();
      }
    } finally {
      done.set(true);
      clients.shutdown();
    }
    assertThat(Collections.frequency(events(), "close 1"))
        .isPositive()
        .isEqualTo(Collections.frequency(events(), "open 1"));
  }

  @Test
  void oldLoadersAreCollectedAfterFiftyReloads() throws IOException {
    List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
    TestPlugin.answering(
            "acme",
            "ResourceBundle.getBundle(\"text\").getString(\"a\")",
            "void opening(ConnectorContext c) { c.clock().instant(); }")
        .resource("text.properties", "a=1")
        .install(directory, "acme");
    try (Plugins plugins = Plugins.in(directory, new LoaderSpy(loaders))) {
      Catalog catalog = catalog(plugins);
      for (int i = 0; i < 50; i++) {
        assertThat(answer(catalog)).isEqualTo("1");
        plugins.reload("acme");
      }

      assertThat(loaders).hasSize(51);
      assertThat(Collected.survivors(loaders.subList(0, 50))).isZero();
      assertThat(loaders.get(50).get()).isNotNull();
    }
  }

  @Test
  void aLibrarysShutdownHookRunsAndItsDaemonEndsWhenTheOldCodeCloses() throws Exception {
    String library =
        """
        void opening(ConnectorContext context) {
          context.clock().instant();
          Runtime.getRuntime().addShutdownHook(new Thread(() -> new File("%s").mkdir()));
          var running = new java.util.concurrent.CompletableFuture<Object>();
          Thread daemon = new Thread(() -> {
            running.complete(this);
            try { new java.lang.ref.ReferenceQueue<>().remove(); } catch (InterruptedException e) {}
          }, "a library's cleaner");
          daemon.setDaemon(true);
          daemon.start();
          running.join();
        }
        """
            .formatted(journal.resolve("hook ran"));
    TestPlugin.answering("acme", "1", library).install(directory, "acme");
    List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
    Thread daemon;
    try (Plugins plugins = Plugins.in(directory, new LoaderSpy(loaders))) {
      assertThat(answer(catalog(plugins))).isEqualTo("1");
      daemon =
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> thread.getName().equals("a library's cleaner"))
              .findFirst()
              .orElseThrow();
      assertThat(journal.resolve("hook ran")).doesNotExist();
    }
    daemon.join();
    daemon = null;

    assertThat(journal.resolve("hook ran")).exists();
    assertThat(Collected.survivors(loaders)).isZero();
  }

  /** Notes the context class loader of whoever asks the time. */
  private static final class LoaderSpy extends Clock {
    private final List<WeakReference<ClassLoader>> loaders;

    LoaderSpy(List<WeakReference<ClassLoader>> loaders) {
      this.loaders = loaders;
    }

    @Override
    public Instant instant() {
      loaders.add(new WeakReference<>(Thread.currentThread().getContextClassLoader()));
      return Instant.EPOCH;
    }

    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
      return this;
    }
  }
}
