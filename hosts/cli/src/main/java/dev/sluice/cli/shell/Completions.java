package dev.sluice.cli.shell;

import dev.sluice.spi.SluiceException;
import dev.sluice.sql.engine.Session;
import dev.sluice.sql.parser.Command;
import dev.sluice.sql.parser.Quotes;
import dev.sluice.sql.statement.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers settings after SET, names where a table may stand, and keywords elsewhere. */
final class Completions implements Completer {
  private static final Pattern BEFORE_SETTING =
      Pattern.compile("(?is)(.*;)?\\s*set\\s+(.*,\\s*)?|.*set_var\\s*\\([^)]*");
  private static final Pattern BEFORE_NAME =
      Pattern.compile(
          "(?is).*\\b(from|join|into|update|table|use|describe|desc|partitions|exists)\\s+");
  private static final List<String> KEYWORDS =
      List.of(
          """
          ALTER ANALYZE AND AS BETWEEN BIGINT BITMAP BOOLEAN BUCKETS BY CASE CAST CATALOGS COMPACT
          CREATE DATE DECIMAL DELETE DELIMITED DESCRIBE DISTINCT DISTRIBUTED DOUBLE DROP DUPLICATE ELSE
          END EXCEPT EXISTS EXPLAIN EXTERNAL FORMAT FROM FULL GROUP HASH HAVING INDEX INSERT INT
          INTERSECT INTERVAL INTO INVERTED JOIN KEY LEFT LIKE LIMIT LOCATION MATCH_ALL MATCH_ANY
          MATCH_PHRASE MSCK NOT NULL OFFSET ORC ORDER OVER PARQUET PARTITION PARTITIONED PARTITIONS
          PLUGIN PROPERTIES RANGE REFRESH RELOAD REPAIR RIGHT SCHEMA SCHEMAS SELECT SET SHOW STORED
          STRING TABLE TABLES TABLESAMPLE TBLPROPERTIES TEXTFILE THEN TIMESTAMP UNION UNIQUE UPDATE USE
          USING VALUES VARCHAR VARIABLES WHEN WHERE WITH"""
              .split("\\s+", -1));

  private final Session session;
  private final Map<Command.Show, List<String>> listed = new HashMap<>();

  Completions(Session session) {
    this.session = session;
  }

  /** Drops the names that were listed, because a statement may have changed them. */
  void forget() {
    listed.clear();
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    String word = line.word();
    String before = line.line().substring(0, line.cursor() - word.length());
    for (String text : options(before, word)) {
      // Left to itself, the editor would turn a column's name into a keyword that looks like it.
      if (text.regionMatches(true, 0, word, 0, word.length())) {
        candidates.add(new Candidate(text, text, null, null, null, null, !text.endsWith(".")));
      }
    }
  }

  /** What may stand where a word does. */
  private List<String> options(String before, String word) {
    if (BEFORE_SETTING.matcher(before).matches()) {
      return list(Command.Subject.VARIABLES, List.of());
    } else if (word.contains(".") || BEFORE_NAME.matcher(before).matches()) {
      return names(word.substring(0, word.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
    }
    boolean lowerCase = !word.equals(word.toUpperCase(Locale.ROOT));
    return KEYWORDS.stream().map(key -> lowerCase ? key.toLowerCase(Locale.ROOT) : key).toList();
  }

  /** The catalogs, schemas and tables that may follow some parts of a name. */
  private List<String> names(String prefix) {
    List<String> parts =
        Arrays.stream(prefix.split("\\.", -1)).filter(part -> !part.isEmpty()).toList();
    List<String> names = new ArrayList<>();
    if (parts.isEmpty()) {
      list(Command.Subject.CATALOGS, parts).forEach(name -> names.add(name + "."));
    }
    if (parts.size() < 2) {
      list(Command.Subject.SCHEMAS, parts)
          .forEach(name -> names.add(prefix + Quotes.plainName(name) + "."));
    }
    if (parts.size() < 3) {
      list(Command.Subject.TABLES, parts)
          .forEach(name -> names.add(prefix + Quotes.plainName(name)));
    }
    return names;
  }

  private List<String> list(Command.Subject subject, List<String> within) {
    return listed.computeIfAbsent(
        new Command.Show(subject, within, Optional.empty()),
        show -> {
          try {
            return Run.rows(session, show).stream().map(row -> String.valueOf(row.get(0))).toList();
          } catch (SluiceException e) {
            // A half-typed name is often wrong, and running the statement will say why.
            return List.of();
          }
        });
  }
}
