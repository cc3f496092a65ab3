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
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs statements one after another, and prints their results. */
public final class Runner implements AutoCloseable {
  private static final Duration CLEAN_UP = Duration.ofSeconds(5);

  private final Session session;
  private final Streams streams;
  private final Printer printer;
  private final boolean debug;
  private final Thread onExit = new Thread(this::stop, "sluice-exit");
  private boolean planned;
  private volatile @Nullable Run current;
  private volatile CompletableFuture<Boolean> ended = CompletableFuture.completedFuture(true);

  /** Until this is closed, an exit of the JVM first cancels the statement and lets it clean up. */
  public Runner(Session session, Streams streams, Printer printer, boolean debug) {
    this.session = session;
    this.streams = streams;
    this.printer = printer;
    this.debug = debug;
    Runtime.getRuntime().addShutdownHook(onExit);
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
    ended = new CompletableFuture<>();
    current = run;
    try (run;
        Progress progress = new Progress(run.profile(), streams)) {
      run.executeOnHelper(List.of());
      printer.print(statement.command(), run, progress.clearedBy(streams.out()));
      return run.profile();
    } finally {
      current = null;
      ended.complete(true);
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

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException exiting) {
      // The hook is running already.
    }
  }

  private void stop() {
    cancel();
    ended.completeOnTimeout(false, CLEAN_UP.toMillis(), TimeUnit.MILLISECONDS).join();
  }
}
