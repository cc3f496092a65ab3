package dev.sluice.cli.output;

import dev.sluice.sql.parser.Command;
import dev.sluice.sql.statement.Run;
import java.io.IOException;
import java.io.OutputStream;

/** Writes the outcome of statements in one format. */
public interface Printer {
  /** Reads an executed statement to its end, writing as it goes, and flushes. */
  void print(Command command, Run run, OutputStream out) throws IOException;
}
