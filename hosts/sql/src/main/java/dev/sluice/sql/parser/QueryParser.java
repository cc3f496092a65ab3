package dev.sluice.sql.parser;

import dev.sluice.spi.SluiceException;
import dev.sluice.sql.parser.grammar.ParseException;
import dev.sluice.sql.parser.grammar.QueryGrammar;
import dev.sluice.sql.parser.grammar.QueryGrammarConstants;
import dev.sluice.sql.parser.grammar.TokenMgrError;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.util.SourceStringReader;

/**
 * Parses a query into Calcite's tree. Unquoted names become lower case, quoted ones stay as they
 * are, and hints are dropped.
 */
public final class QueryParser {
  private static final int MAX_NAME_LENGTH = 1024;
  private static final int LONG_CHAIN = 500;
  private static final long ROOMY_STACK_BYTES = 32 << 20;

  private QueryParser() {}

  /**
   * Parses one query.
   *
   * @throws SluiceException pointing at the place, if the text is no query or is past the {@link
   *     Limits}
   */
  public static SqlNode parse(String sql) {
    Limits.Check check = new Limits.Check(sql);
    String bare = withoutComments(sql, check);
    if (check.longestChain() < LONG_CHAIN) {
      return parse(sql, bare);
    }
    // Calcite recurses once for each operator of a chain, before Chains can balance it.
    Executor roomy = task -> new Thread(null, task, "sluice-parser", ROOMY_STACK_BYTES).start();
    try {
      return CompletableFuture.supplyAsync(() -> parse(sql, bare), roomy).join();
    } catch (CompletionException e) {
      throw SluiceException.wrap(
          "The query cannot be parsed", Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  private static SqlNode parse(String sql, String bare) {
    QueryGrammar grammar = grammar(bare);
    try {
      SqlNode query = grammar.SqlStmtEof();
      if (!query.isA(SqlKind.QUERY)) {
        throw Places.unexpected(sql, new Lexer(sql).next(), "Expected a query.");
      }
      Chains.balance(query, sql);
      return query;
    } catch (ParseException e) {
      var last = furthest(grammar);
      boolean ended = last.kind == QueryGrammarConstants.EOF;
      throw explain(
          sql, ended ? sql.length() : Places.offset(sql, last.beginLine, last.beginColumn));
    } catch (TokenMgrError e) {
      var last = furthest(grammar);
      throw explain(sql, Places.offset(sql, last.endLine, last.endColumn + 1));
    } catch (CalciteContextException e) {
      int offset = Places.offset(sql, e.getPosLine(), e.getPosColumn());
      throw Places.syntaxError(
          sql, offset, Objects.requireNonNullElse(e.getCause(), e).getMessage() + ".");
    } catch (CalciteException | NumberFormatException e) {
      int offset = Places.offset(sql, grammar.token.beginLine, grammar.token.beginColumn);
      throw Places.syntaxError(sql, offset, e.getMessage() + ".");
    } catch (StackOverflowError e) {
      // A run of prefix operators has no brackets to count beforehand.
      String place = Places.at(sql, grammar.token.beginLine, grammar.token.beginColumn);
      throw Limits.tooDeep(place, Limits.MAX_NESTING);
    }
  }

  /** The grammar's keywords, in upper case. */
  public static List<String> keywords() {
    return Arrays.stream(QueryGrammarConstants.tokenImage)
        .filter(image -> image.matches("\"[A-Z_0-9]+\""))
        .map(image -> image.substring(1, image.length() - 1))
        .toList();
  }

  /** Whether a word needs quotes to serve as a name. */
  public static boolean isReserved(String word) {
    try {
      grammar(word).SimpleIdentifier();
      return false;
    } catch (ParseException | TokenMgrError e) {
      return true;
    }
  }

  private static QueryGrammar grammar(String text) {
    // A trailing space keeps the character stream, which is sized to the text, from being empty.
    SourceStringReader reader = new SourceStringReader(text + " ");
    QueryGrammar grammar = (QueryGrammar) QueryGrammar.FACTORY.getParser(reader);
    grammar.setTabSize(1);
    grammar.setQuotedCasing(Casing.UNCHANGED);
    grammar.setUnquotedCasing(Casing.TO_LOWER);
    grammar.setIdentifierMaxLength(MAX_NAME_LENGTH);
    grammar.setConformance(SqlConformanceEnum.LENIENT);
    grammar.switchTo(SqlAbstractParserImpl.LexicalState.DQID);
    return grammar;
  }

  /** Checks the limits, and leaves only tokens, so that {@link Lexer} alone defines a comment. */
  private static String withoutComments(String sql, Limits.Check check) {
    Limits.checkLength(sql.length());
    char[] text = sql.toCharArray();
    Lexer lexer = new Lexer(sql);
    int kept = 0;
    Token token;
    do {
      token = lexer.next();
      // Calcite would take the rest of the line after // for a comment.
      if (token.kind() == Token.Kind.UNCLOSED || sql.startsWith("//", token.start())) {
        throw Places.unexpected(sql, token, "A comment starts with -- or /*.");
      } else if (token.kind() != Token.Kind.HINT) {
        check.accept(token);
        Places.blank(text, kept, token.start());
        kept = token.end();
      }
    } while (token.kind() != Token.Kind.END);
    return new String(text);
  }

  /** The grammar looks ahead, so a fault lies at the furthest token that it has read. */
  private static dev.sluice.sql.parser.grammar.Token furthest(QueryGrammar grammar) {
    var token = grammar.token;
    while (token.next != null) {
      token = token.next;
    }
    return token;
  }

  private static SluiceException explain(String sql, int offset) {
    Lexer lexer = new Lexer(sql);
    Token token = lexer.next();
    while (token.kind() != Token.Kind.END && token.end() <= offset) {
      token = lexer.next();
    }
    boolean reserved = token.kind() == Token.Kind.WORD && isReserved(token.text(sql));
    return Places.unexpected(
        sql,
        token,
        reserved
            ? "Check what comes before it. A reserved word needs backticks to be a name."
            : "Check what comes before it for a missing comma, operator or parenthesis.");
  }
}
