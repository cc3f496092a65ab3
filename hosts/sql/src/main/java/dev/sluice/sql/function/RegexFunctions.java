package dev.sluice.sql.function;

import static dev.sluice.sql.function.Parameter.INTEGER;
import static dev.sluice.sql.function.Parameter.STRING;

import com.google.common.base.Strings;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Functions of a string and a pattern, which is compiled once for a run of rows that share it. */
final class RegexFunctions {
  private static final Map<Integer, Integer> FLAGS =
      Map.of(
          (int) 'i',
          Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE,
          (int) 's',
          Pattern.DOTALL,
          (int) 'm',
          Pattern.MULTILINE,
          (int) 'c',
          0,
          (int) 'g',
          0);

  private interface Body {
    void append(RegexFunctions search, Row row, VectorBuilder out);
  }

  private final String name;
  private Matcher matcher = Pattern.compile("").matcher("");
  private String flags = "";

  private RegexFunctions(String name) {
    this.name = name;
  }

  static List<Form> all() {
    return List.of(
        form("regexp_replace", Type.STRING, RegexFunctions::replace, STRING, STRING, STRING, STRING)
            .lastOptional(),
        form("regexp_extract", Type.STRING, RegexFunctions::extract, STRING, STRING, INTEGER)
            .lastOptional(),
        form(
                "regexp_extract_all",
                Type.array(Type.STRING),
                RegexFunctions::extractAll,
                STRING,
                STRING,
                INTEGER)
            .lastOptional(),
        form(
                "regexp_substr",
                Type.STRING,
                RegexFunctions::substring,
                STRING,
                STRING,
                INTEGER,
                INTEGER)
            .lastOptional()
            .lastOptional(),
        form("regexp_instr", Type.INT, RegexFunctions::position, STRING, STRING, INTEGER, INTEGER)
            .lastOptional()
            .lastOptional());
  }

  private static Form form(String name, Type type, Body body, Parameter... parameters) {
    return Form.stateful(
        name,
        type,
        () -> {
          RegexFunctions search = new RegexFunctions(name);
          return (row, out) -> body.append(search, row, out);
        },
        parameters);
  }

  private void replace(Row row, VectorBuilder out) {
    String text = start(row, row.count() > 3 ? row.text(3) : "");
    String replacement = row.text(2);
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (boolean more = true; more && find(text); more = flags.contains("g")) {
      result.append(text, copied, matcher.start());
      copied = matcher.end();
      for (int i = 0; i < replacement.length(); i++) {
        char next = replacement.charAt(i);
        if (next != '\\' || ++i == replacement.length()) {
          result.append(next);
        } else {
          char escaped = replacement.charAt(i);
          result.append(
              escaped >= '0' && escaped <= '9' ? group(escaped - '0') : String.valueOf(escaped));
        }
      }
      StringFunctions.checkLength(name, result.length());
    }
    out.append(result.append(text, copied, text.length()).toString());
  }

  private void extract(Row row, VectorBuilder out) {
    out.append(find(start(row, "")) ? wantedGroup(row) : "");
  }

  private void extractAll(Row row, VectorBuilder out) {
    for (String text = start(row, ""); find(text); ) {
      out.child(0).append(wantedGroup(row));
    }
    out.endRow();
  }

  private void substring(Row row, VectorBuilder out) {
    out.append(findOccurrence(row) ? matcher.group() : null);
  }

  private void position(Row row, VectorBuilder out) {
    out.appendLong(findOccurrence(row) ? row.text(0).codePointCount(0, matcher.start()) + 1L : 0);
  }

  private boolean findOccurrence(Row row) {
    String text = start(row, "");
    long position = row.count() > 2 ? row.integer(2) : 1;
    long occurrence = row.count() > 3 ? row.integer(3) : 1;
    if (position < 1 || occurrence < 1) {
      throw SluiceException.userError(
          name + " counts positions and occurrences from 1. Give 1 or more.");
    } else if (position - 1 > text.codePointCount(0, text.length())) {
      return false;
    }
    matcher.region(text.offsetByCodePoints(0, (int) position - 1), text.length());
    while (occurrence > 0 && find(text)) {
      occurrence--;
    }
    return occurrence == 0;
  }

  /** Aims the matcher at the row's text, which it returns. */
  private String start(Row row, String wantedFlags) {
    if (!matcher.pattern().pattern().equals(row.text(1)) || !flags.equals(wantedFlags)) {
      flags = wantedFlags;
      try {
        matcher =
            Pattern.compile(
                    row.text(1), flags.codePoints().map(this::flag).reduce(0, (a, b) -> a | b))
                .matcher("");
      } catch (PatternSyntaxException e) {
        throw new SluiceException(
            SluiceException.Kind.USER_ERROR,
            name
                + " cannot read the pattern '"
                + row.text(1)
                + "': "
                + e.getDescription()
                + ". Correct it, or escape the character with a backslash.",
            e);
      }
    }
    String text = row.text(0);
    matcher.reset(text);
    return text;
  }

  private int flag(int letter) {
    Integer flag = FLAGS.get(letter);
    if (flag == null) {
      throw SluiceException.userError(
          name + " has no flag " + Character.toString(letter) + ". Use g, i, c, s or m.");
    }
    return flag;
  }

  /** Passes over the matches that Java finds between the halves of a surrogate pair. */
  private boolean find(String text) {
    try {
      while (matcher.find()) {
        if (matcher.start() == text.length()
            || !Character.isLowSurrogate(text.charAt(matcher.start()))) {
          return true;
        }
      }
      return false;
    } catch (StackOverflowError e) {
      throw new SluiceException(
          SluiceException.Kind.LIMIT_EXCEEDED,
          name + " repeated a group too often for this text. Write [ab]* in place of (a|b)*.",
          e);
    }
  }

  private String wantedGroup(Row row) {
    return group(row.count() > 2 ? row.integer(2) : Math.min(1, matcher.groupCount()));
  }

  private String group(long number) {
    if (number < 0 || number > matcher.groupCount()) {
      throw SluiceException.userError(
          name
              + " has no group "
              + number
              + " in '"
              + matcher.pattern()
              + "'. Groups count from 1, and 0 is the whole match.");
    }
    return Strings.nullToEmpty(matcher.group((int) number));
  }
}
