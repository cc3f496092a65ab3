package dev.sluice.cli.shell;

import dev.sluice.sql.parser.Script;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells the line editor when a statement is complete, and which word the cursor is in. */
final class LineParser implements Parser {
  private static final Pattern SHELL_WORD =
      Pattern.compile("\\s*(exit|quit|help)\\s*;?\\s*", Pattern.CASE_INSENSITIVE);

  /** The word of the shell's own that a line consists of, in lower case. */
  static Optional<String> shellWord(String line) {
    Matcher word = SHELL_WORD.matcher(line);
    return word.matches() ? Optional.of(word.group(1).toLowerCase(Locale.ROOT)) : Optional.empty();
  }

  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE
        && shellWord(line).isEmpty()
        && !Script.isComplete(line)) {
      throw new EOFError(-1, cursor, "The statement has no semicolon yet");
    }
    int start = cursor;
    while (start > 0
        && (Character.isJavaIdentifierPart(line.charAt(start - 1))
            || line.charAt(start - 1) == '.')) {
      start--;
    }
    return new Line(line, cursor, line.substring(start, cursor));
  }

  @Override
  public boolean isEscapeChar(char c) {
    return false;
  }

  private record Line(String line, int cursor, String word) implements CompletingParsedLine {
    @Override
    public int wordCursor() {
      return word.length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return word.length();
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }
}
