package dev.sluice.spark;

import dev.sluice.spark.value.SparkTypes;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.Storage;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.Transform;

/** What Spark's CREATE TABLE says, as a table definition. */
final class Definitions {
  private Definitions() {}

  static TableDefinition of(TableName name, TableInfo info) {
    TableDefinition definition =
        TableDefinition.of(
            name,
            Arrays.stream(info.columns())
                .map(
                    column ->
                        new Column(
                            lower(column.name()),
                            SparkTypes.fromSpark(column.dataType()),
                            column.nullable()))
                .toList());
    List<String> partitionColumns = new ArrayList<>();
    for (Transform transform : info.partitions()) {
      List<String> columns =
          Arrays.stream(transform.references())
              .map(reference -> lower(String.join(".", reference.fieldNames())))
              .toList();
      switch (transform.name()) {
        case "identity" -> partitionColumns.addAll(columns);
        case "bucket" ->
            definition =
                definition.withDistribution(
                    new Distribution(
                        columns, (Integer) ((Literal<?>) transform.arguments()[0]).value()));
        default ->
            throw new SluiceException(
                SluiceException.Kind.UNSUPPORTED,
                "Sluice cannot partition by "
                    + transform.describe()
                    + ". Partition by columns, or by bucket(n, columns).");
      }
    }
    if (!partitionColumns.isEmpty()) {
      definition = definition.withPartitioning(new Partitioning.ByValue(partitionColumns));
    }
    return withProperties(definition, new HashMap<>(info.properties()));
  }

  /** The partition columns, which let Spark accept {@code INSERT ... PARTITION (k = v)}. */
  static Transform[] partitioning(TableDefinition definition) {
    return definition
        .partitioning()
        .filter(Partitioning.ByValue.class::isInstance)
        .map(Partitioning::columns)
        .orElse(List.of())
        .stream()
        .map(column -> Expressions.identity(QuotingUtils.quoteIdentifier(column)))
        .toArray(Transform[]::new);
  }

  static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** Takes out the properties in which Spark passes its clauses, and leaves the user's own. */
  private static TableDefinition withProperties(
      TableDefinition plain, Map<String, String> properties) {
    TableDefinition definition = plain;
    properties.keySet().removeAll(List.of(TableCatalog.PROP_OWNER, TableCatalog.PROP_TABLE_TYPE));
    for (String model : List.of("unique", "duplicate")) {
      String key = properties.remove(model + ".key");
      if (key != null) {
        definition =
            definition.withKey(
                new Key(
                    Arrays.stream(key.split(",", -1)).map(column -> lower(column.strip())).toList(),
                    model.equals("unique")));
      }
    }
    Optional<String> storedAs = take(properties, "hive.stored-as");
    Optional<String> format =
        take(properties, TableCatalog.PROP_PROVIDER)
            .filter(provider -> !provider.equalsIgnoreCase("hive"))
            .or(() -> storedAs)
            .map(word -> word.toUpperCase(Locale.ROOT));
    Optional<String> location = take(properties, TableCatalog.PROP_LOCATION);
    Optional<String> serde = take(properties, "hive.serde");
    // As in Spark's own catalog, a table with a location leaves its files when it is dropped.
    boolean external =
        take(properties, TableCatalog.PROP_EXTERNAL).isPresent() || location.isPresent();
    Map<String, String> options = new HashMap<>();
    for (String key : List.copyOf(properties.keySet())) {
      if (key.startsWith(TableCatalog.OPTION_PREFIX)) {
        options.put(key.substring(TableCatalog.OPTION_PREFIX.length()), properties.remove(key));
      }
    }
    if (format.isPresent() || external || serde.isPresent() || !options.isEmpty()) {
      definition = definition.withStorage(new Storage(external, format, location, serde, options));
    }
    return definition.withProperties(properties);
  }

  private static Optional<String> take(Map<String, String> properties, String key) {
    return Optional.ofNullable(properties.remove(key));
  }
}
