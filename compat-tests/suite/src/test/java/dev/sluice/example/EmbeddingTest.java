package dev.sluice.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.loader.Lease;
import dev.sluice.loader.Plugins;
import dev.sluice.loader.TestPlugin;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.ScanRuntime;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableName;
import dev.sluice.suite.Checkout;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingTest {
  private static final int ROWS = 20_000;

  @TempDir static Path directory;

  @BeforeAll
  static void install() throws IOException {
    TestPlugin.template().install(directory.resolve("plugins"), "acme");
    Files.writeString(
        directory.resolve("sales.properties"), "connector.name=acme\nacme.rows=" + ROWS);
  }

  @Test
  void theSmallestHostRunsWithoutCalcite() throws Exception {
    String libraries =
        Files.readString(Checkout.ROOT.resolve("compat-tests/suite/target/embedding.classpath"));
    assertThat(libraries).contains("plugin-loader").doesNotContain("calcite");

    String output =
        Checkout.run(
            directory,
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                libraries + File.pathSeparator + TestPlugin.locationOf(EmbeddedHost.class),
                EmbeddedHost.class.getName(),
                "plugins",
                ".",
                "sales",
                "example",
                "numbers"));

    assertThat(output.lines().sorted().toList())
        .isEqualTo(
            LongStream.range(0, ROWS)
                .mapToObj(n -> List.of(n, n * n, n % 2 == 0 ? "even" : "odd").toString())
                .sorted()
                .toList());
  }

  @Test
  void aHostsOwnBackendsShareTheRows() throws Exception {
    TableName name = new TableName("example", "numbers");
    try (Plugins plugins = Plugins.in(directory.resolve("plugins"));
        ScanRuntime runtime = new ScanRuntime(ScanRuntime.Options.defaults().withBackends(3));
        Lease lease = plugins.catalogs(directory).get("sales").lease();
        Execution execution = runtime.begin("test", PropertyValues.DEFAULTS);
        StatementScope scope = lease.connector().begin(execution)) {
      Table table = scope.table(name).orElseThrow();
      Predicate odd =
          new Comparison(
              table.definition().column("parity").orElseThrow(), Comparison.Operator.EQUAL, "odd");

      List<Long> counts =
          OwnBackends.count(
              execution,
              lease.connector(),
              table,
              ScanRequest.of(name, List.of(), List.of(odd)),
              3);

      assertThat(counts).hasSize(3).allMatch(count -> count > 0);
      assertThat(counts.stream().mapToLong(Long::longValue).sum()).isEqualTo(ROWS / 2);
    }
  }

  @Test
  void theGuideQuotesTheseHosts() throws IOException {
    Checkout.assertQuotes(
        "docs/embedding.md", Checkout.ROOT.resolve("compat-tests/suite/src/main"));
  }
}
