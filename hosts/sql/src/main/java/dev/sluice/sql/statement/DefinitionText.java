package dev.sluice.sql.statement;

import dev.sluice.loader.Catalog;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.Storage;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.sql.parser.Quotes;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a definition as the CREATE TABLE statement that makes it again, secrets aside. */
final class DefinitionText {
  private static final Pattern SECRET_KEY =
      Pattern.compile("password|secret|credential", Pattern.CASE_INSENSITIVE);

  private final TableDefinition table;
  private final Catalog catalog;

  DefinitionText(TableDefinition table, Catalog catalog) {
    this.table = table;
    this.catalog = catalog;
  }

  String sql() {
    StringJoiner lines = new StringJoiner("\n");
    boolean external = table.storage().filter(Storage::external).isPresent();
    String name =
        Stream.of(catalog.name(), table.name().schema(), table.name().table())
            .map(Quotes::plainName)
            .collect(Collectors.joining("."));
    lines.add((external ? "CREATE EXTERNAL TABLE " : "CREATE TABLE ") + name + " " + elements());
    table
        .key()
        .ifPresent(
            key ->
                lines.add(
                    (key.unique() ? "UNIQUE" : "DUPLICATE") + " KEY " + names(key.columns())));
    table.partitioning().ifPresent(partitioning -> lines.add(partitioning(partitioning)));
    table
        .distribution()
        .ifPresent(
            hash ->
                lines.add(
                    "DISTRIBUTED BY HASH " + names(hash.columns()) + " BUCKETS " + hash.buckets()));
    table.storage().ifPresent(storage -> addStorage(storage, lines));
    if (!table.properties().isEmpty()) {
      lines.add(
          table.storage().isPresent()
              ? "TBLPROPERTIES " + properties(table.properties(), '\'')
              : "PROPERTIES " + properties(table.properties(), '"'));
    }
    return lines.toString();
  }

  private String elements() {
    List<String> listedApart =
        table.partitioning().orElse(null) instanceof Partitioning.ByValue byValue
            ? byValue.columns()
            : List.of();
    return block(
        Stream.concat(
            table.columns().stream()
                .filter(column -> !listedApart.contains(column.name()))
                .map(DefinitionText::column),
            table.indexes().stream().map(DefinitionText::index)));
  }

  private static String column(Column column) {
    return Quotes.plainName(column.name())
        + " "
        + column.type()
        + (column.nullable() ? "" : " NOT NULL");
  }

  private static String index(Index index) {
    return "INDEX "
        + Quotes.plainName(index.name())
        + " "
        + names(List.of(index.column()))
        + " USING "
        + index.kind()
        + index
            .parser()
            .map(parser -> parser.name().toLowerCase(Locale.ROOT))
            .map(parser -> " PROPERTIES (\"parser\" = \"" + parser + "\")")
            .orElse("");
  }

  private String partitioning(Partitioning partitioning) {
    if (partitioning instanceof Partitioning.ByRange ranged) {
      return "PARTITION BY RANGE "
          + names(ranged.columns())
          + " "
          + block(ranged.ranges().stream().map(DefinitionText::range));
    }
    return partitioning.columns().stream()
        .map(name -> column(Columns.find(table, name)))
        .collect(Collectors.joining(", ", "PARTITIONED BY (", ")"));
  }

  private static String range(Partitioning.Range range) {
    return "PARTITION "
        + Quotes.plainName(range.name())
        + " VALUES LESS THAN "
        + range.lessThan().map(bound -> "(" + Quotes.text(bound) + ")").orElse("MAXVALUE");
  }

  private void addStorage(Storage storage, StringJoiner lines) {
    if (storage.serde().isPresent()) {
      lines.add("ROW FORMAT SERDE " + Quotes.escapedText(storage.serde().get(), '\''));
    } else if (!storage.serdeProperties().isEmpty()) {
      lines.add("ROW FORMAT DELIMITED");
    }
    if (!storage.serdeProperties().isEmpty()) {
      lines.add("WITH SERDEPROPERTIES " + properties(storage.serdeProperties(), '\''));
    }
    storage.format().ifPresent(format -> lines.add("STORED AS " + format));
    storage.location().ifPresent(location -> lines.add("LOCATION " + Quotes.text(location)));
  }

  private String properties(Map<String, String> properties, char quote) {
    return block(
        new TreeMap<>(properties)
            .entrySet().stream()
                .map(
                    entry ->
                        Quotes.escapedText(entry.getKey(), quote)
                            + " = "
                            + Quotes.escapedText(
                                isSecret(entry.getKey()) ? Listings.HIDDEN : entry.getValue(),
                                quote)));
  }

  private boolean isSecret(String key) {
    return SECRET_KEY.matcher(key).find() || catalog.isSecret(key);
  }

  private static String names(List<String> names) {
    return names.stream().map(Quotes::plainName).collect(Collectors.joining(", ", "(", ")"));
  }

  private static String block(Stream<String> items) {
    return items.collect(Collectors.joining(",\n  ", "(\n  ", "\n)"));
  }
}
