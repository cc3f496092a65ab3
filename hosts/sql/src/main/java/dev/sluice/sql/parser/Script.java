package dev.sluice.sql.parser;

import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.io.Reader;
import java.util.Optional;
import java.util.regex.Matcher;

/** Cuts a stream of text into statements, and gives each as soon as its semicolon has arrived. */
public final class Script {
  private static final int CHUNK = 1 << 16;

  /**
   * A statement, without its semicolon.
   *
   * @param comments the text between the previous statement and this one
   * @param line where it starts in the script, counting from 1
   */
  public record Entry(String comments, String sql, int line, int column) {
    /** Makes the place in an error's message count from the script's start. */
    public String relocate(String message) {
      return Places.MENTION
          .matcher(message)
          .replaceFirst(
              place -> {
                int ownLine = Integer.parseInt(place.group(1));
                int ownColumn = Integer.parseInt(place.group(2)) + (ownLine == 1 ? column - 1 : 0);
                return "line "
                    + (ownLine + line - 1)
                    + ", column "
                    + ownColumn
                    + Matcher.quoteReplacement(place.group(3));
              });
    }
  }

  private final Reader source;
  private String text = "";
  private int position;
  private int line = 1;
  private int column = 1;
  private boolean ended;

  public Script(Reader source) {
    this.source = source;
  }

  /** Whether text ends between statements, rather than inside a statement, quote or comment. */
  public static boolean isComplete(String text) {
    Lexer lexer = new Lexer(text);
    boolean complete = true;
    for (Token token = lexer.next(); token.kind() != Token.Kind.END; token = lexer.next()) {
      complete = token.is(text, ";");
    }
    return complete;
  }

  /**
   * The next statement. The last one needs no semicolon, and empty ones are passed over.
   *
   * @throws SluiceException if it is longer than the {@link Limits} allow
   */
  public Optional<Entry> next() throws IOException {
    while (true) {
      Lexer lexer = new Lexer(text, position);
      Token first = lexer.next();
      Token last = first;
      while (last.kind() != Token.Kind.END && !last.is(text, ";")) {
        last = lexer.next();
      }
      if (last.kind() == Token.Kind.END && !ended) {
        readMore();
      } else if (first.kind() == Token.Kind.END) {
        return Optional.empty();
      } else {
        String comments = advance(first.start());
        Entry entry = new Entry(comments, text.substring(position, last.start()), line, column);
        advance(last.end());
        if (!entry.sql().isEmpty()) {
          return Optional.of(entry);
        }
      }
    }
  }

  /** Reads up to as much again as is pending, so that a long statement is not lexed too often. */
  private void readMore() throws IOException {
    int pending = text.length() - position;
    Limits.checkLength(pending);
    StringBuilder grown = new StringBuilder().append(text, position, text.length());
    char[] chunk = new char[CHUNK];
    boolean mayEnd = false;
    do {
      int count = source.read(chunk);
      ended = count < 0;
      int before = grown.length();
      grown.append(chunk, 0, Math.max(count, 0));
      mayEnd |= grown.indexOf(";", before) >= 0;
    } while (!ended
        && grown.length() <= Limits.MAX_LENGTH
        && (!mayEnd || (grown.length() < 2L * pending && source.ready())));
    text = grown.toString();
    position = 0;
  }

  private String advance(int to) {
    int from = position;
    for (; position < to; position++) {
      boolean endsLine = Places.endsLine(text, position);
      line += endsLine ? 1 : 0;
      column = endsLine ? 1 : column + 1;
    }
    return text.substring(from, to);
  }
}
