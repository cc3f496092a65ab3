package dev.sluice.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.sql.engine.Home;
import dev.sluice.sql.engine.Namespace;
import dev.sluice.sql.engine.Session;
import dev.sluice.sql.parser.Script;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The interactive shell. A failure or Ctrl-C ends a statement, and never the session. */
public final class Shell {
  private static final String HELP =
      """
      End each statement with a semicolon. Tab completes, Ctrl-R searches the history,
      Ctrl-C cancels, and Ctrl-D or exit leaves. To look around:
        SHOW CATALOGS;  SHOW SCHEMAS FROM catalog;  USE catalog.schema;  SHOW TABLES;
        DESCRIBE table;  SHOW VARIABLES;  EXPLAIN ANALYZE SELECT ...;""";

  private final Session session;
  private final Runner runner;

  public Shell(Session session, Runner runner) {
    this.session = session;
    this.runner = runner;
  }

  /** Talks to the process's terminal, and keeps the history in {@code $SLUICE_DATA}. */
  public void run() throws IOException {
    try (Terminal terminal = TerminalBuilder.builder().system(true).encoding(UTF_8).build()) {
      run(
          terminal,
          Optional.ofNullable(System.getenv("SLUICE_DATA")).map(data -> Path.of(data, "history")));
    }
  }

  void run(Terminal terminal, Optional<Path> history) throws IOException {
    Completions completions = new Completions(session);
    LineReader reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(new LineParser())
            .completer(completions)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
            // Statements keep their exclamation marks, backslashes and tabs.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            .option(LineReader.Option.INSERT_TAB, true)
            .build();
    history.ifPresent(file -> reader.setVariable(LineReader.HISTORY_FILE, file));
    terminal.handle(Terminal.Signal.INT, signal -> runner.cancel());
    terminal.writer().println("Sluice " + Home.version() + ". Type help for help.");
    boolean more = true;
    while (more) {
      try {
        more = obey(reader.readLine(prompt()), terminal.writer());
        completions.forget();
      } catch (UserInterruptException e) {
        terminal.flush();
      } catch (EndOfFileException e) {
        more = false;
      }
    }
  }

  /** Returns whether to read on. */
  private boolean obey(String text, PrintWriter screen) throws IOException {
    Optional<String> word = LineParser.shellWord(text);
    if (word.isEmpty() && !text.isBlank()) {
      long start = System.nanoTime();
      if (runner.runAll(new Script(new StringReader(text)), "the input")) {
        screen.printf(Locale.ROOT, "Time: %.3f s%n", (System.nanoTime() - start) / 1e9);
      }
    } else if (word.equals(Optional.of("help"))) {
      screen.println(HELP);
    }
    screen.flush();
    return word.filter(given -> !given.equals("help")).isEmpty();
  }

  private String prompt() {
    Namespace current = session.namespace();
    String place =
        current.catalog().orElse("sluice") + current.schema().map(name -> "." + name).orElse("");
    return place.replace("%", "%%") + "> ";
  }
}
