package dev.sluice.cli.shell;

import dev.sluice.cli.Streams;
import dev.sluice.cli.output.Printer;
import dev.sluice.runtime.profile.Profile;
import dev.sluice.spi.SluiceException;
import dev.sluice.sql.engine.Session;
import dev.sluice.sql.parser.Command;
import dev.sluice.sql.parser.CommandParser;
import dev.sluice.sql.parser.ParsedStatement;
import dev.sluice.sql.parser.Script;
import dev.sluice.sql.statement.Run;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs statements one after another, and prints their results. */
public final class Runner {
  private final Session session;
  private final Streams streams;
  private final Printer printer;
  private final boolean debug;
  private boolean planned;
  private volatile @Nullable Run current;

  public Runner(Session session, Streams streams, Printer printer, boolean debug) {
    this.session = session;
    this.streams = streams;
    this.printer = printer;
    this.debug = debug;
  }

  /** Runs a script up to its first failure, which it reports. Returns whether there was none. */
  public boolean runAll(Script script, String scriptName) throws IOException {
    for (Optional<Script.Entry> next = script.next(); next.isPresent(); next = script.next()) {
      Script.Entry entry = next.get();
      try {
        run(entry.sql());
      } catch (SluiceException e) {
        String where =
            entry.line() == 1 && entry.column() == 1
                ? ""
                : "\nThe statement starts on line " + entry.line() + " of " + scriptName + ".";
        streams.report(entry.relocate(String.valueOf(e.getMessage())) + where, e, debug);
        return false;
      } catch (IOException e) {
        // A reader such as head has all that it wants, and needs no message.
        if (!"Broken pipe".equals(e.getMessage())) {
          streams.report("Cannot write the result: " + e.getMessage() + ".", e, debug);
        }
        return false;
      }
    }
    return true;
  }

  /** Runs one statement, and gives its counters. */
  public Profile run(String sql) throws IOException {
    ParsedStatement statement = CommandParser.parse(sql);
    if (!planned && statement.command() instanceof Command.Query) {
      planned = true;
      session.engine().openAhead(sql);
    }
    Run run = Run.begin(session, statement);
    current = run;
    try (ExitGuard guard = new ExitGuard(run::cancel);
        run;
        Progress progress = new Progress(run.profile(), streams)) {
      run.executeOnHelper(List.of());
      printer.print(statement.command(), run, progress.clearedBy(streams.out()));
      return run.profile();
    } finally {
      current = null;
      run.warnings().forEach(warning -> streams.err().println("Warning: " + warning));
    }
  }

  /** Stops the statement that is running, if one is. */
  void cancel() {
    Run run = current;
    if (run != null) {
      run.cancel();
    }
  }
}
