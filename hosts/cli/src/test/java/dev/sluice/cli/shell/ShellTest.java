package dev.sluice.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.cli.Invocation;
import dev.sluice.cli.Streams;
import dev.sluice.cli.output.Format;
import dev.sluice.runtime.profile.Profile;
import dev.sluice.runtime.scan.ScanCounters;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.Counters;
import dev.sluice.sql.engine.Engine;
import dev.sluice.sql.engine.Session;
import dev.sluice.sql.parser.CommandParser;
import dev.sluice.sql.statement.Run;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTest {
  @TempDir Path catalogs;
  Engine engine;
  Session session;
  final ByteArrayOutputStream out = new ByteArrayOutputStream();
  final StringWriter err = new StringWriter();

  @BeforeEach
  void open() throws IOException {
    Files.writeString(
        catalogs.resolve("olap.properties"), "connector.name=olap\nolap.data.dir=data\n");
    engine = new Engine(catalogs, Invocation.olapPlugin());
    session = engine.session("ann", PropertyValues.DEFAULTS);
    for (String sql : List.of("CREATE SCHEMA shop", "CREATE TABLE shop.orders (id INT)")) {
      Run.rows(session, CommandParser.parse(sql).command());
    }
  }

  @AfterEach
  void close() {
    engine.close();
  }

  private Runner runner(PrintWriter errors, boolean terminal) {
    Streams streams = new Streams(InputStream.nullInputStream(), out, errors, terminal);
    return new Runner(session, streams, Format.CSV.printer(false), false);
  }

  /** Types keys into a shell, and gives what its terminal showed. */
  private String type(String keys) throws IOException {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    try (Terminal terminal =
        new DumbTerminal(
            "test", "xterm", new ByteArrayInputStream(keys.getBytes(UTF_8)), screen, UTF_8)) {
      terminal.setSize(new Size(100, 30));
      new Shell(session, runner(new PrintWriter(err), false))
          .run(terminal, Optional.of(catalogs.resolve("new/history")));
    }
    return screen.toString(UTF_8);
  }

  @Test
  void statementRunsAtItsSemicolonAndSurvivesAFailure() throws IOException {
    String screen = type("selct 1;\rUSE shop;\rSELECT 'a;!!\\',\r  2;\rexit\rSELECT 3;\r");
    assertThat(err.toString()).contains("Did not expect selct");
    assertThat(out.toString(UTF_8)).isEqualTo("a;!!\\,2\n");
    assertThat(screen).contains("olap.shop> ", "Time: ");
  }

  @Test
  void historyOutlivesTheShell() throws IOException {
    type("SELECT 1,\r2;\r");
    type("\u0012SELECT\r");
    assertThat(out.toString(UTF_8)).isEqualTo("1,2\n1,2\n");
  }

  @Test
  void tabCompletesKeywordsTablesAndSettings() throws IOException {
    type("SET split_ba\t= 5;\rsele\tcount(*) FROM ol\tsh\tor\t;\rSHOW VARIA\tLIKE 'split_b%';\r");
    assertThat(err.toString()).isEmpty();
    assertThat(out.toString(UTF_8)).startsWith("0\nsplit_batch_size,5,");
  }

  @Test
  void tabLeavesAWordThatBeginsNothing() throws IOException {
    type("SELECT amp\t FROM (SELECT 4 AS amp, 5 AS selet) WHERE selet\t = 5;\r");
    assertThat(out.toString(UTF_8)).isEqualTo("4\n");
  }

  @Test
  void progressCountsWhatScansHaveReadSoFar() {
    Profile profile = new Profile("statement");
    Streams streams = new Streams(InputStream.nullInputStream(), out, new PrintWriter(err), false);
    try (Progress progress = new Progress(profile, streams)) {
      Profile scan = profile.child("scan");
      scan.add(ScanCounters.SPLITS_READ, 3);
      scan.add(ScanCounters.ROWS_READ, 12_000);
      scan.add(Counters.SCAN_BYTES, 5 << 20);
      progress.draw();
    }
    assertThat(err.toString()).contains(" s, rows 12,000, MB 5, splits 3\r");
  }

  @Test
  void longStatementShowsProgressUntilItIsCancelled() throws IOException {
    AtomicReference<Runner> running = new AtomicReference<>();
    PrintWriter screen =
        new PrintWriter(err, true) {
          @Override
          public void flush() {
            running.get().cancel();
          }

          @Override
          public PrintWriter format(Locale locale, String format, Object... values) {
            super.format(locale, format, values).flush();
            return this;
          }
        };
    running.set(runner(screen, true));
    assertThatThrownBy(
            () ->
                running
                    .get()
                    .run("SELECT max(number % 7) FROM numbers(\"number\" = \"9000000000000\")"))
        .hasMessageContaining("cancelled");
    assertThat(err.toString()).endsWith(" s\r\033[K");
  }
}
