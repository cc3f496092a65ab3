package dev.sluice.bench.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.bench.Contender;
import dev.sluice.spi.ConnectorProvider;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Many clients, each sending new SQL text for a table of the {@link EmptyProvider}. */
final class StatementRate {
  private static final int CLIENTS = 50;
  private static final int WARM_UP_STATEMENTS = 200_000;

  private final String url;

  /** Installs the plugin, as a real jar, and its catalog in a folder. */
  StatementRate(Path folder) throws IOException {
    Path plugins = Files.createDirectories(folder.resolve("plugins"));
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Sluice-Api-Version", "15.0");
    try (JarOutputStream jar =
        new JarOutputStream(Files.newOutputStream(plugins.resolve("empty.jar")), manifest)) {
      jar.putNextEntry(new JarEntry("META-INF/services/" + ConnectorProvider.class.getName()));
      jar.write(EmptyProvider.class.getName().getBytes(UTF_8));
      for (Class<?> type : EmptyProvider.class.getNestMembers()) {
        String file = type.getName().replace('.', '/') + ".class";
        jar.putNextEntry(new JarEntry(file));
        try (InputStream bytes = requireNonNull(type.getResourceAsStream("/" + file))) {
          bytes.transferTo(jar);
        }
      }
    }
    Files.writeString(folder.resolve("empty.properties"), "connector.name=empty\n");
    url = "jdbc:sluice:" + folder + "?plugins=" + plugins;
  }

  /**
   * Statements a second over some time. One client warms the JVM up first, because fifty would
   * starve the compiler's threads.
   */
  long measure(Duration time) throws Exception {
    try (Connection keepsTheEngine = DriverManager.getConnection(url)) {
      for (long done = 0; done < WARM_UP_STATEMENTS; ) {
        done += count(Long.MIN_VALUE, System.nanoTime() + TimeUnit.SECONDS.toNanos(1));
      }
      return measureAll(time);
    }
  }

  private long measureAll(Duration time) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    long from = System.nanoTime() + time.toNanos() / 4;
    Callable<Long> client = () -> count(from, from + time.toNanos());
    long total = 0;
    try {
      for (Future<Long> count : threads.invokeAll(Collections.nCopies(CLIENTS, client))) {
        total += count.get();
      }
    } finally {
      threads.shutdown();
    }
    return total * 1000 / time.toMillis();
  }

  private long count(long from, long to) throws SQLException {
    long count = 0;
    try (Connection connection = DriverManager.getConnection(url)) {
      for (long now = System.nanoTime(); now < to; ) {
        int id = ThreadLocalRandom.current().nextInt(1_000_000);
        Contender.fetch(connection, "SELECT id, name FROM empty.bench.t WHERE id = " + id);
        now = System.nanoTime();
        count += now >= from && now < to ? 1 : 0;
      }
    }
    return count;
  }
}
