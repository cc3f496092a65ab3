package dev.sluice.cli.output;

import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.parser.Command;
import dev.sluice.sql.statement.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/**
 * Writes a line for each row and nothing else. Whole numbers, decimals and plain ASCII go from
 * their vectors to the output with no object in between.
 */
abstract class LinePrinter implements Printer {
  @Override
  public final void print(Command command, Run run, OutputStream out) throws IOException {
    if (!command.givesRows()) {
      return;
    }
    TextBuffer text = new TextBuffer(out);
    begin(run.columns(), text);
    for (Optional<LoadedBatch> batch = run.next(); batch.isPresent(); batch = run.next()) {
      Vector[] vectors = batch.get().columns().stream().map(Vector::flatten).toArray(Vector[]::new);
      for (int row = 0; row < batch.get().rowCount(); row++) {
        writeRow(vectors, row, text);
        text.endLine();
      }
    }
    text.flush();
  }

  /** Called before each result's rows. */
  abstract void begin(List<Column> columns, TextBuffer text) throws IOException;

  abstract void writeRow(Vector[] vectors, int row, TextBuffer text);

  /** Writes a value that is not NULL, if it is a whole number or a decimal held in a long. */
  static boolean putNumber(Vector vector, int row, TextBuffer text) {
    if (vector instanceof LongVector longs
        && (longs.type().isInteger() || longs.type().kind() == Type.Kind.DECIMAL)) {
      text.putNumber(longs.values()[row], longs.type().scale());
      return true;
    }
    return false;
  }

  /** Whether a string is all printable ASCII, without quotes and without {@code special}. */
  static boolean isPlain(BytesVector strings, int row, char special) {
    byte[] data = strings.data();
    for (int i = strings.starts()[row], end = strings.ends()[row]; i < end; i++) {
      if (data[i] < ' ' || data[i] == '"' || data[i] == special) {
        return false;
      }
    }
    return strings.type().isString();
  }
}
