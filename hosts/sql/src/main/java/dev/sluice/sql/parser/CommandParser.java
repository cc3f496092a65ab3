package dev.sluice.sql.parser;

import dev.sluice.spi.SluiceException;
import dev.sluice.sql.parser.Command.Subject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads one statement, by recursive descent. */
public final class CommandParser {
  private final Cursor in;

  private CommandParser(String sql) {
    in = new Cursor(sql, 0);
  }

  /**
   * Parses a statement, which may end with a semicolon.
   *
   * @throws SluiceException pointing at the place, if the text is not one statement
   */
  public static ParsedStatement parse(String sql) {
    Limits.checkLength(sql.length());
    Map<String, String> hints = new LinkedHashMap<>();
    String bare = sql.indexOf(';') < 0 && !sql.contains("/*+") ? sql : bare(sql, hints);
    // A query is not copied or read any further here: it may be long, and its plan cached.
    if (new Lexer(bare).next().is(bare, "SELECT")) {
      return new ParsedStatement(new Command.Query(bare), hints, Set.of());
    }
    CommandParser parser = new CommandParser(bare);
    return new ParsedStatement(parser.statement(), hints, parser.in.warnings);
  }

  /** Collects the settings of hints, and gives the text without hints and final semicolons. */
  private static String bare(String sql, Map<String, String> hints) {
    char[] text = sql.toCharArray();
    int end = sql.length();
    Lexer lexer = new Lexer(sql);
    for (Token token = lexer.next(); token.kind() != Token.Kind.END; token = lexer.next()) {
      if (token.is(sql, ";")) {
        end = Math.min(end, token.start());
      } else if (token.start() > end) {
        throw Places.syntaxError(
            sql, token.start(), "A second statement starts here. Send one at a time.");
      } else if (token.kind() == Token.Kind.HINT) {
        readHint(new Cursor(sql, token.start() + "/*+".length()), token.end(), hints);
        Places.blank(text, token.start(), token.end());
      }
    }
    return new String(text, 0, end);
  }

  /** Hints other than SET_VAR are meant for other engines, and are passed over. */
  private static void readHint(Cursor hint, int end, Map<String, String> hints) {
    while (hint.peek().end() <= end - "*/".length() && !hint.atEnd()) {
      if (hint.tolerate("SET_VAR")) {
        hints.putAll(hint.pairs(() -> settingName(hint)));
      } else {
        hint.take();
      }
    }
  }

  private static String settingName(Cursor in) {
    return in.peek().kind() == Token.Kind.STRING
        ? in.text("a setting's name").toLowerCase(Locale.ROOT)
        : String.join(".", in.qualifiedName("a setting's name", Integer.MAX_VALUE));
  }

  private Command statement() {
    if (!in.tolerate("EXPLAIN")) {
      return command();
    }
    boolean analyze = in.accept("ANALYZE");
    in.tolerate("PLAN", "FOR");
    Token first = in.peek();
    Command command = command();
    if (!readsRows(command)) {
      throw in.error(first, "EXPLAIN takes a query, INSERT, UPDATE, DELETE or CREATE TABLE AS.");
    }
    return new Command.Explain(analyze, command);
  }

  private static boolean readsRows(Command command) {
    return command instanceof Command.Query
        || command instanceof Command.Insert
        || command instanceof Command.Change
        || (command instanceof Command.CreateTable create && create.query().isPresent());
  }

  private Command command() {
    if (in.atQuery(0)) {
      return in.query();
    } else if (in.accept("INSERT")) {
      return insert();
    } else if (in.accept("CREATE")) {
      return acceptSchema() ? ended(createSchema()) : new CreateTableParser(in).parse();
    }
    return ended(commandWithoutQuery());
  }

  private Command commandWithoutQuery() {
    if (in.accept("UPDATE")) {
      return update();
    } else if (in.accept("DELETE")) {
      in.expect("FROM");
      return new Command.Change(in.tableName(), alias("WHERE"), Map.of(), where());
    } else if (in.accept("DROP")) {
      return drop();
    } else if (in.accept("ALTER")) {
      return new AlterTableParser(in).parse();
    } else if (in.accept("SHOW")) {
      return show();
    } else if (in.accept("DESCRIBE") || in.tolerate("DESC")) {
      if (in.peek(1).kind() == Token.Kind.WORD || in.peek(1).kind() == Token.Kind.QUOTED) {
        in.tolerate("TABLE");
      }
      return showTable(Subject.COLUMNS);
    } else if (in.accept("USE")) {
      return new Command.Use(schemaName());
    } else if (in.accept("SET")) {
      return set();
    } else if (in.accept("REFRESH")) {
      in.expect("TABLE");
      return new Command.Refresh(in.tableName());
    } else if (in.accept("RELOAD")) {
      in.expect("PLUGIN");
      return new Command.Reload(pluginName());
    } else if (in.accept("MSCK")) {
      in.expect("REPAIR", "TABLE");
      return new Command.Call(in.tableName(), "repair");
    }
    throw in.unexpected("EXPLAIN", "SELECT");
  }

  private Command ended(Command command) {
    in.expectEnd();
    return command;
  }

  /** A plugin is named after its folder, which may have hyphens. */
  private String pluginName() {
    return in.peek().kind() == Token.Kind.QUOTED ? in.name("a plugin's name") : in.value();
  }

  private boolean acceptSchema() {
    return in.accept("SCHEMA") || in.tolerate("DATABASE");
  }

  private List<String> schemaName() {
    return in.qualifiedName("a schema's name", 2);
  }

  private Command createSchema() {
    boolean ifNotExists = in.tolerate("IF", "NOT", "EXISTS");
    return new Command.CreateSchema(schemaName(), ifNotExists);
  }

  private Command drop() {
    boolean schema = acceptSchema();
    if (!schema) {
      in.expect("TABLE");
    }
    boolean ifExists = in.tolerate("IF", "EXISTS");
    return schema
        ? new Command.DropSchema(schemaName(), ifExists)
        : new Command.DropTable(in.tableName(), ifExists);
  }

  private Command show() {
    if (in.accept("CATALOGS")) {
      return showList(Subject.CATALOGS, List.of());
    } else if (in.accept("SCHEMAS") || in.tolerate("DATABASES")) {
      return showList(
          Subject.SCHEMAS, acceptFrom() ? in.qualifiedName("a catalog's name", 1) : List.of());
    } else if (in.accept("TABLES")) {
      return showList(Subject.TABLES, acceptFrom() ? schemaName() : List.of());
    } else if (in.accept("VARIABLES") || in.tolerate("SESSION", "VARIABLES")) {
      return showList(Subject.VARIABLES, List.of());
    } else if (in.accept("PARTITIONS")) {
      acceptFrom();
      return showTable(Subject.PARTITIONS);
    } else if (in.tolerate("COLUMNS") && acceptFrom()) {
      return showTable(Subject.COLUMNS);
    }
    in.expect("CREATE", "TABLE");
    return showTable(Subject.CREATE_TABLE);
  }

  private boolean acceptFrom() {
    return in.accept("FROM") || in.tolerate("IN");
  }

  private Command showList(Subject subject, List<String> from) {
    Optional<String> like =
        in.accept("LIKE") ? Optional.of(in.text("a pattern")) : Optional.empty();
    return new Command.Show(subject, from, like);
  }

  private Command showTable(Subject subject) {
    return new Command.Show(subject, in.tableName(), Optional.empty());
  }

  private Command set() {
    Map<String, Optional<String>> values = new LinkedHashMap<>();
    do {
      in.tolerate("SESSION");
      String name = settingName(in);
      in.expect("=");
      values.put(name, in.tolerate("DEFAULT") ? Optional.empty() : Optional.of(in.value()));
    } while (in.accept(","));
    return new Command.Assign(values);
  }

  private Command insert() {
    in.expect("INTO");
    in.tolerate("TABLE");
    List<String> table = in.tableName();
    Map<String, String> constants = new LinkedHashMap<>();
    if (in.tolerate("PARTITION")) {
      in.each(
          () -> {
            String column = in.name("a column's name");
            if (in.accept("=")) {
              constants.put(column, in.value());
            }
          });
    }
    List<String> columns = in.at("(") && !in.atQuery(0) ? in.columnNames() : List.of();
    return new Command.Insert(table, columns, constants, in.query());
  }

  private Command update() {
    List<String> table = in.tableName();
    Optional<String> alias = alias("SET");
    in.expect("SET");
    Map<String, Excerpt> assignments = new LinkedHashMap<>();
    do {
      Token first = in.peek();
      if (in.at(first.text(in.sql), ".") && isQualifier(first, table, alias)) {
        in.take();
        in.take();
      }
      String column = in.name("a column's name").toLowerCase(Locale.ROOT);
      in.expect("=");
      if (assignments.put(column, in.expression(",", "WHERE")) != null) {
        throw in.error(first, "Column " + column + " is set twice. Remove one.");
      }
    } while (in.accept(","));
    return new Command.Change(table, alias, assignments, where());
  }

  private boolean isQualifier(Token token, List<String> table, Optional<String> alias) {
    return token.is(in.sql, alias.orElse(table.get(table.size() - 1)));
  }

  /** An alias counts only before the next clause, so that a misspelt WHERE is never one. */
  private Optional<String> alias(String nextClause) {
    return in.tolerate("AS") || (!in.at(nextClause) && in.peek(1).is(in.sql, nextClause))
        ? Optional.of(in.name("an alias"))
        : Optional.empty();
  }

  private Optional<Excerpt> where() {
    return in.accept("WHERE") ? Optional.of(in.expression()) : Optional.empty();
  }
}
