package dev.sluice.sql.parser;

import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A place in a statement's tokens, with the small readers that all statements share. */
final class Cursor {
  final String sql;

  /** What the statement says that will have no effect. */
  final Set<String> warnings = new LinkedHashSet<>();

  private final Lexer lexer;
  private final List<Token> ahead = new ArrayList<>();
  private final Set<String> expected = new LinkedHashSet<>();
  private int consumedTo;

  Cursor(String sql, int from) {
    this.sql = sql;
    this.lexer = new Lexer(sql, from);
  }

  Token peek(int distance) {
    while (ahead.size() <= distance) {
      ahead.add(lexer.next());
    }
    return ahead.get(distance);
  }

  Token peek() {
    return peek(0);
  }

  Token take() {
    Token token = peek();
    ahead.remove(0);
    expected.clear();
    consumedTo = token.end();
    return token;
  }

  /** Whether these words or symbols come next. */
  boolean at(String... phrase) {
    for (int i = 0; i < phrase.length; i++) {
      if (!peek(i).is(sql, phrase[i])) {
        return false;
      }
    }
    return true;
  }

  /** Takes a phrase if it comes next, and else notes it for the error that may follow. */
  boolean accept(String... phrase) {
    if (!at(phrase)) {
      expected.add(String.join(" ", phrase));
      return false;
    }
    Arrays.stream(phrase).forEach(word -> take());
    return true;
  }

  /** As {@link #accept}, for another spelling that errors need not offer. */
  boolean tolerate(String... phrase) {
    return at(phrase) && accept(phrase);
  }

  void expect(String... phrase) {
    for (String word : phrase) {
      if (!accept(word)) {
        throw unexpected();
      }
    }
  }

  boolean atEnd() {
    return peek().kind() == Token.Kind.END;
  }

  void expectEnd() {
    if (!atEnd()) {
      throw unexpected("the end of the statement");
    }
  }

  /** A name. One without quotes comes back in lower case. */
  String name(String what) {
    Token token = peek();
    if (token.kind() == Token.Kind.WORD) {
      return take().text(sql).toLowerCase(Locale.ROOT);
    } else if (token.kind() == Token.Kind.QUOTED && token.end() - token.start() > 2) {
      return Quotes.strip(take(), sql);
    }
    throw unexpected(what);
  }

  /** A dotted name of at most {@code mostParts} parts, in lower case. */
  List<String> qualifiedName(String what, int mostParts) {
    List<String> parts = new ArrayList<>();
    do {
      parts.add(name(what).toLowerCase(Locale.ROOT));
    } while (parts.size() < mostParts && tolerate("."));
    return List.copyOf(parts);
  }

  List<String> tableName() {
    return qualifiedName("a table's name", 3);
  }

  /** Text in single or double quotes. */
  String text(String what) {
    if (!atText()) {
      throw unexpected(what + " in quotes");
    }
    return Quotes.strip(take(), sql);
  }

  /** Text in quotes, or a bare value such as -1, true or 64MB, as it was written. */
  String value() {
    if (peek(1).kind() == Token.Kind.STRING && !tolerate("DATE")) {
      tolerate("TIMESTAMP");
    }
    if (atText()) {
      return text("a value");
    } else if (atValueEnd() || peek().kind() == Token.Kind.PARAMETER) {
      throw unexpected("a value");
    }
    int start = take().start();
    while (!atValueEnd() && peek().start() == consumedTo) {
      take();
    }
    return sql.substring(start, consumedTo);
  }

  int integer(String what) {
    if (peek().kind() != Token.Kind.NUMBER || !peek().text(sql).matches("\\d{1,9}")) {
      throw unexpected(what);
    }
    return Integer.parseInt(take().text(sql));
  }

  /** Reads {@code (item, item, ...)}. */
  <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    each(() -> items.add(item.get()));
    return List.copyOf(items);
  }

  /** As {@link #list}, for items that keep themselves. */
  void each(Runnable item) {
    expect("(");
    do {
      item.run();
    } while (accept(","));
    expect(")");
  }

  List<String> columnNames() {
    return list(() -> name("a column's name"));
  }

  /** Reads {@code (key = value, ...)}. */
  Map<String, String> pairs(Supplier<String> key) {
    Map<String, String> pairs = new LinkedHashMap<>();
    each(
        () -> {
          Token first = peek();
          String name = key.get();
          expect("=");
          if (pairs.put(name, value()) != null) {
            throw error(first, name + " is given twice. Remove one.");
          }
        });
    return pairs;
  }

  /** The text of an expression, which runs to a comma or one of some words outside brackets. */
  Excerpt expression(String... stops) {
    int start = peek().start();
    int depth = 0;
    for (; !atEnd() && (depth > 0 || Arrays.stream(stops).noneMatch(this::at)); take()) {
      depth += at("(") || at("[") ? 1 : at(")") || at("]") ? -1 : 0;
      if (depth < 0 || peek().kind() == Token.Kind.UNCLOSED) {
        throw unexpected("an expression");
      }
    }
    if (depth > 0 || consumedTo <= start) {
      throw unexpected(depth > 0 ? ")" : "an expression");
    }
    return new Excerpt(sql, start, consumedTo);
  }

  /** The rest of the statement, with what came before it blanked. */
  Command.Query query() {
    if (!atQuery(0)) {
      throw unexpected("SELECT, WITH or VALUES");
    }
    char[] text = sql.toCharArray();
    Places.blank(text, 0, peek().start());
    return new Command.Query(new String(text));
  }

  /** Whether a query starts some tokens ahead. */
  boolean atQuery(int distance) {
    while (peek(distance).is(sql, "(") && distance <= Limits.MAX_NESTING) {
      distance++;
    }
    Token token = peek(distance);
    return Stream.of("SELECT", "WITH", "VALUES", "(").anyMatch(word -> token.is(sql, word));
  }

  /** The error for the next token, which lists all that was tried at this place. */
  SluiceException unexpected(String... alsoExpected) {
    List<String> choices = new ArrayList<>(expected);
    choices.addAll(List.of(alsoExpected));
    choices.replaceAll(choice -> choice.length() == 1 ? "'" + choice + "'" : choice);
    String last = choices.remove(choices.size() - 1);
    String others = choices.isEmpty() ? "" : String.join(", ", choices) + " or ";
    return Places.unexpected(sql, peek(), "Expected " + others + last + ".");
  }

  SluiceException error(Token place, String advice) {
    return Places.syntaxError(sql, place.start(), advice);
  }

  private boolean atText() {
    return peek().kind() == Token.Kind.STRING
        || (peek().kind() == Token.Kind.QUOTED && sql.charAt(peek().start()) == '"');
  }

  private boolean atValueEnd() {
    return atEnd() || at(",") || at(")") || at("*", "/") || peek().kind() == Token.Kind.UNCLOSED;
  }
}
