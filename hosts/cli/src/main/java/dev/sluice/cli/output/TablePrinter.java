package dev.sluice.cli.output;

import static dev.sluice.cli.output.ScreenText.printable;
import static dev.sluice.cli.output.ScreenText.width;

import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.parser.Command;
import dev.sluice.sql.statement.Run;
import dev.sluice.sql.text.JsonValues;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Aligned columns, for people. It holds one page of rows at a time, and repeats the header when a
 * later page needs wider columns.
 */
final class TablePrinter implements Printer {
  private static final int PAGE_ROWS = 10_000;
  private static final int PAGE_CHARS = 4 << 20;

  /** A value longer than this is printed whole, but does not pad every other row. */
  private static final int WIDEST = 200;

  @Override
  public void print(Command command, Run run, OutputStream out) throws IOException {
    TextBuffer text = new TextBuffer(out);
    if (isProse(command)) {
      for (Optional<LoadedBatch> batch = run.next(); batch.isPresent(); batch = run.next()) {
        for (int row = 0; row < batch.get().rowCount(); row++) {
          for (String line : String.valueOf(batch.get().column(0).get(row)).split("\n", -1)) {
            text.put(printable(line));
            text.endLine();
          }
        }
      }
    } else {
      text.put(
          command.givesRows()
              ? "(" + rows(new Grid(run.columns(), text).write(run)) + ")"
              : outcome(command, run));
      text.endLine();
    }
    text.flush();
  }

  /** Plans and definitions are read, and copied, as plain lines. */
  private static boolean isProse(Command command) {
    return command instanceof Command.Explain
        || (command instanceof Command.Show show && show.subject() == Command.Subject.CREATE_TABLE);
  }

  private static String outcome(Command command, Run run) {
    boolean counted =
        command instanceof Command.Insert
            || command instanceof Command.Change
            || run.updateCount() > 0;
    return counted ? "OK, " + rows(run.updateCount()) : "OK";
  }

  private static String rows(long count) {
    return count + (count == 1 ? " row" : " rows");
  }

  private static final class Grid {
    private final List<Column> columns;
    private final TextBuffer text;
    private final int[] widths;
    private final List<String[]> page = new ArrayList<>();
    private final String[] labels;
    private int pageChars;
    private boolean widened;

    Grid(List<Column> columns, TextBuffer text) {
      this.columns = columns;
      this.text = text;
      widths = new int[columns.size()];
      labels = columns.stream().map(column -> printable(column.name())).toArray(String[]::new);
      measure(labels);
    }

    long write(Run run) throws IOException {
      long count = 0;
      for (Optional<LoadedBatch> batch = run.next(); batch.isPresent(); batch = run.next()) {
        for (int row = 0; row < batch.get().rowCount(); row++, count++) {
          add(batch.get(), row);
        }
      }
      writePage();
      return count;
    }

    private void add(LoadedBatch batch, int row) throws IOException {
      String[] cells = new String[widths.length];
      for (int i = 0; i < cells.length; i++) {
        Object value = batch.column(i).get(row);
        cells[i] =
            value == null ? "NULL" : printable(JsonValues.text(columns.get(i).type(), value));
        pageChars += cells[i].length();
      }
      measure(cells);
      page.add(cells);
      if (page.size() == PAGE_ROWS || pageChars > PAGE_CHARS) {
        writePage();
      }
    }

    private void measure(String[] cells) {
      for (int i = 0; i < cells.length; i++) {
        int needed = Math.min(width(cells[i]), WIDEST);
        widened |= needed > widths[i];
        widths[i] = Math.max(widths[i], needed);
      }
    }

    private void writePage() throws IOException {
      if (widened) {
        writeLine(labels);
        text.put(
            Arrays.stream(widths)
                .mapToObj(width -> "-".repeat(width + 2))
                .collect(Collectors.joining("+")));
        text.endLine();
      }
      for (String[] cells : page) {
        writeLine(cells);
      }
      page.clear();
      pageChars = 0;
      widened = false;
    }

    private void writeLine(String[] cells) throws IOException {
      for (int i = 0; i < cells.length; i++) {
        Type type = columns.get(i).type();
        boolean number = type.isInteger() || type.isFloating() || type.kind() == Type.Kind.DECIMAL;
        String padding = " ".repeat(Math.max(0, widths[i] - width(cells[i])));
        text.put(i == 0 ? " " : " | ");
        text.put(
            number ? padding + cells[i] : i + 1 < cells.length ? cells[i] + padding : cells[i]);
      }
      text.endLine();
    }
  }
}
