package dev.sluice.cli;

import dev.sluice.cli.output.ScreenText;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;

/**
 * A command's standard streams.
 *
 * @param terminal whether a person is at both the input and the output
 */
public record Streams(InputStream in, OutputStream out, PrintWriter err, boolean terminal) {
  /** Reports a failure, with its stack trace only if asked. */
  public void report(String message, Throwable failure, boolean debug) {
    err.println("Error: " + ScreenText.alignCaret(message));
    if (debug) {
      failure.printStackTrace(err);
    }
    err.flush();
  }
}
