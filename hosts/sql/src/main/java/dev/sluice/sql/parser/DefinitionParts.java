package dev.sluice.sql.parser;

import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Reads the parts of a table's definition that CREATE and ALTER share. */
final class DefinitionParts {
  static final String COMMENT_DROPPED =
      "A COMMENT was not stored. Only a table with a STORED AS, ROW FORMAT or LOCATION clause keeps one, and no column or index does.";

  private static final int MICROSECOND_DIGITS = 6;

  private final Cursor in;

  DefinitionParts(Cursor in) {
    this.in = in;
  }

  /** Reads what follows INDEX. */
  Index index() {
    String name = in.name("an index's name").toLowerCase(Locale.ROOT);
    in.expect("(");
    String column = in.name("a column's name");
    if (in.at(",")) {
      throw in.error(in.peek(), "An index covers one column. Give each column its own.");
    }
    in.expect(")", "USING");
    Index.Kind kind = in.accept("BITMAP") ? Index.Kind.BITMAP : Index.Kind.INVERTED;
    if (kind == Index.Kind.INVERTED) {
      in.expect("INVERTED");
    }
    Optional<Tokenizer> parser = Optional.empty();
    Token clause = in.peek();
    if (in.accept("PROPERTIES")) {
      for (Map.Entry<String, String> property : properties().entrySet()) {
        // Every inverted index supports phrases, so asking for that is harmless.
        if (kind == Index.Kind.INVERTED && property.getKey().equalsIgnoreCase("parser")) {
          parser = Optional.of(Tokenizer.named(property.getValue()));
        } else if (!property.equals(Map.entry("support_phrase", "true"))) {
          throw in.error(
              clause,
              "This index has no property "
                  + property.getKey()
                  + ". The only one is \"parser\", for an inverted index.");
        }
      }
    }
    skipComment();
    return new Index(name, column, kind, parser);
  }

  /** Reads what follows PARTITION in a list of ranges. */
  Partitioning.Range range() {
    String name = in.name("a partition's name").toLowerCase(Locale.ROOT);
    in.expect("VALUES", "LESS", "THAN");
    if (in.accept("MAXVALUE") || in.tolerate("(", "MAXVALUE", ")")) {
      return new Partitioning.Range(name, Optional.empty());
    }
    in.expect("(");
    String bound = in.value();
    in.expect(")");
    return new Partitioning.Range(name, Optional.of(bound));
  }

  Map<String, String> properties() {
    return in.pairs(() -> in.text("a property's name"));
  }

  /** Pasted definitions often bring comments, for which the SPI has no place. */
  void skipComment() {
    if (in.tolerate("COMMENT")) {
      in.text("a comment");
      in.warnings.add(COMMENT_DROPPED);
    }
  }

  Type type() {
    return type(0);
  }

  private Type type(int depth) {
    Token first = in.peek();
    if (depth > Limits.MAX_NESTING) {
      throw Limits.tooDeep(Places.at(in.sql, first.start()), Limits.MAX_NESTING);
    }
    String word = in.name("a type");
    Type type =
        switch (word) {
          case "array", "map", "struct" -> nested(word, depth + 1);
          case "decimal", "numeric", "varchar", "char" ->
              Type.parse(word.replace("numeric", "decimal") + sizes());
          case "timestamp", "datetime" -> timestamp();
          case "double" -> {
            in.tolerate("PRECISION");
            yield Type.DOUBLE;
          }
          case "real" -> Type.FLOAT;
          case "text" -> Type.STRING;
          case "varbinary" -> Type.BINARY;
          default -> Type.parse(word);
        };
    if (type.kind() == Type.Kind.UNSUPPORTED) {
      throw in.error(
          first,
          type
              + " is not a type. Use BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE,"
              + " DECIMAL(p,s) of up to 38 digits, CHAR(n), VARCHAR(n), STRING, BINARY, DATE,"
              + " TIMESTAMP, ARRAY<>, MAP<>, STRUCT<> or BITMAP.");
    }
    return type;
  }

  private String sizes() {
    return in.at("(")
        ? in.list(() -> String.valueOf(in.integer("a size"))).stream()
            .collect(Collectors.joining(",", "(", ")"))
        : "";
  }

  private Type timestamp() {
    if (in.tolerate("(")) {
      Token digits = in.peek();
      if (in.integer("a precision") > MICROSECOND_DIGITS) {
        throw in.error(digits, "Timestamps hold microseconds. Give a precision of 6 or less.");
      }
      in.expect(")");
    }
    if (in.tolerate("WITH")) {
      in.expect("LOCAL", "TIME", "ZONE");
      return Type.INSTANT;
    }
    in.tolerate("WITHOUT", "TIME", "ZONE");
    return Type.TIMESTAMP;
  }

  private Type nested(String word, int depth) {
    in.expect("<");
    Type type =
        switch (word) {
          case "array" -> Type.array(type(depth));
          case "map" -> {
            Type key = type(depth);
            in.expect(",");
            yield Type.map(key, type(depth));
          }
          default -> struct(depth);
        };
    in.expect(">");
    return type;
  }

  private Type struct(int depth) {
    List<Column> fields = new ArrayList<>();
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    do {
      Token first = in.peek();
      String name = in.name("a field's name");
      if (!names.add(name)) {
        throw in.error(first, "The struct has two fields named " + name + ". Rename one.");
      }
      in.tolerate(":");
      fields.add(new Column(name, type(depth)));
      skipComment();
    } while (in.accept(","));
    return Type.struct(fields);
  }
}
