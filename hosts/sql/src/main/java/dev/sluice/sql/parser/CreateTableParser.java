package dev.sluice.sql.parser;

import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.Storage;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads what follows CREATE for a table. Clauses may come in any order, each once. */
final class CreateTableParser {
  private final Cursor in;
  private final DefinitionParts parts;
  private final Set<String> clausesSeen = new HashSet<>();
  private final List<Column> columns = new ArrayList<>();
  private final List<Column> partitionColumns = new ArrayList<>();
  private final List<Index> indexes = new ArrayList<>();
  private final Map<String, String> serdeProperties = new HashMap<>();
  private final Map<String, String> properties = new HashMap<>();
  private Optional<Key> key = Optional.empty();
  private Optional<Distribution> distribution = Optional.empty();
  private Optional<Partitioning> partitioning = Optional.empty();
  private Optional<String> format = Optional.empty();
  private Optional<String> location = Optional.empty();
  private Optional<String> serde = Optional.empty();
  private Optional<String> comment = Optional.empty();

  CreateTableParser(Cursor in) {
    this.in = in;
    this.parts = new DefinitionParts(in);
  }

  Command parse() {
    boolean external = in.accept("EXTERNAL");
    in.expect("TABLE");
    boolean ifNotExists = in.tolerate("IF", "NOT", "EXISTS");
    List<String> name = in.tableName();
    if (in.at("(")) {
      in.each(this::element);
    }
    for (boolean more = true; more; ) {
      Token first = in.peek();
      Optional<String> clause = clause();
      if (clause.isPresent() && !clausesSeen.add(clause.get())) {
        throw in.error(first, "The table's " + clause.get() + " is given twice. Remove one.");
      }
      more = clause.isPresent();
    }
    Optional<Command.Query> query = in.accept("AS") ? Optional.of(in.query()) : Optional.empty();
    if (query.isEmpty()) {
      in.expectEnd();
    }
    boolean hasStorage =
        external
            || format.isPresent()
            || location.isPresent()
            || clausesSeen.contains("row format");
    if (comment.isPresent() && hasStorage) {
      // Where Hive keeps it.
      properties.put("comment", comment.get());
    } else if (comment.isPresent()) {
      in.warnings.add(DefinitionParts.COMMENT_DROPPED);
    }
    Optional<Storage> storage =
        Optional.of(new Storage(external, format, location, serde, serdeProperties))
            .filter(unused -> hasStorage);
    TableDefinition definition =
        TableDefinition.of(new TableName("", ""), columns)
            .withIndexes(indexes)
            .withProperties(properties);
    definition = key.map(definition::withKey).orElse(definition);
    definition = distribution.map(definition::withDistribution).orElse(definition);
    definition = partitioning.map(definition::withPartitioning).orElse(definition);
    definition = storage.map(definition::withStorage).orElse(definition);
    return new Command.CreateTable(name, ifNotExists, definition, partitionColumns, query);
  }

  private void element() {
    // A column may be named index, as in "index VARCHAR(10)".
    if (in.at("INDEX") && in.peek(2).is(in.sql, "(") && in.peek(3).kind() != Token.Kind.NUMBER) {
      in.take();
      indexes.add(parts.index());
    } else {
      columns.add(column(in.name("a column's name")));
    }
  }

  private Column column(String name) {
    Type type = parts.type();
    boolean nullable = !in.accept("NOT", "NULL");
    if (nullable) {
      in.tolerate("NULL");
      in.tolerate("DEFAULT", "NULL");
    }
    parts.skipComment();
    return new Column(name, type, nullable);
  }

  /** Reads a clause if one comes next, and gives its name. */
  private Optional<String> clause() {
    boolean unique = in.accept("UNIQUE", "KEY");
    if (unique || in.accept("DUPLICATE", "KEY")) {
      key = Optional.of(new Key(in.columnNames(), unique));
      return Optional.of("key");
    } else if (in.accept("PARTITION", "BY")) {
      rangePartitions();
      return Optional.of("partitioning");
    } else if (in.accept("DISTRIBUTED", "BY")) {
      in.expect("HASH");
      List<String> hashed = in.columnNames();
      in.expect("BUCKETS");
      distribution = Optional.of(new Distribution(hashed, in.integer("a number of buckets")));
      return Optional.of("distribution");
    } else if (in.accept("PROPERTIES") || in.accept("TBLPROPERTIES")) {
      properties.putAll(parts.properties());
      return Optional.of("list of properties");
    } else if (in.tolerate("ENGINE", "=", "OLAP")) {
      return Optional.of("engine");
    } else if (in.tolerate("COMMENT")) {
      comment = Optional.of(in.text("a comment"));
      return Optional.of("comment");
    }
    return fileClause();
  }

  private Optional<String> fileClause() {
    if (in.accept("PARTITIONED", "BY")) {
      partitioning = Optional.of(new Partitioning.ByValue(in.list(this::partitionColumn)));
      return Optional.of("partitioning");
    } else if (in.accept("ROW", "FORMAT")) {
      rowFormat();
      return Optional.of("row format");
    } else if (in.accept("STORED", "AS")) {
      format = Optional.of(in.name("PARQUET, ORC or TEXTFILE").toUpperCase(Locale.ROOT));
      return Optional.of("file format");
    } else if (in.accept("LOCATION")) {
      location = Optional.of(in.text("a path or URI"));
      return Optional.of("location");
    }
    return Optional.empty();
  }

  private String partitionColumn() {
    String name = in.name("a column's name");
    if (!in.at(",") && !in.at(")")) {
      partitionColumns.add(column(name));
    }
    return name;
  }

  private void rangePartitions() {
    in.expect("RANGE", "(");
    String column = in.name("a column's name");
    in.expect(")");
    List<Partitioning.Range> ranges = in.tolerate("(", ")") ? List.of() : in.list(this::range);
    partitioning = Optional.of(new Partitioning.ByRange(column, ranges));
  }

  private Partitioning.Range range() {
    in.expect("PARTITION");
    return parts.range();
  }

  private void rowFormat() {
    if (in.accept("SERDE")) {
      serde = Optional.of(in.text("a class name"));
    } else {
      in.expect("DELIMITED");
      boolean more = true;
      while (more) {
        more =
            delimiter("field.delim", "FIELDS", "TERMINATED", "BY")
                || delimiter("escape.delim", "ESCAPED", "BY")
                || delimiter("collection.delim", "COLLECTION", "ITEMS", "TERMINATED", "BY")
                || delimiter("mapkey.delim", "MAP", "KEYS", "TERMINATED", "BY")
                || delimiter("line.delim", "LINES", "TERMINATED", "BY")
                || delimiter("serialization.null.format", "NULL", "DEFINED", "AS");
      }
    }
    if (in.accept("WITH", "SERDEPROPERTIES")) {
      serdeProperties.putAll(parts.properties());
    }
  }

  private boolean delimiter(String property, String... phrase) {
    boolean found = !serdeProperties.containsKey(property) && in.accept(phrase);
    if (found) {
      serdeProperties.put(property, in.text("a character"));
    }
    return found;
  }
}
