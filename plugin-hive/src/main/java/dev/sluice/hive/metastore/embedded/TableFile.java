package dev.sluice.hive.metastore.embedded;

import dev.sluice.hive.metastore.HiveTypes;
import dev.sluice.hive.metastore.StorageInfo;
import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A table's entry in the embedded metastore, as Java properties.
 *
 * @param id tells this table from an earlier one of its name
 */
record TableFile(String id, TableInfo table) {
  private static final String SERDE_PROPERTY = "serde.property.";
  private static final String TABLE_PROPERTY = "property.";

  String text(Locations locations) throws IOException {
    Properties file = new Properties();
    StorageInfo storage = table.storage();
    file.setProperty("id", id);
    file.setProperty("kind", table.kind());
    file.setProperty("location", locations.store(table.directory()));
    file.setProperty("input", storage.inputFormat());
    file.setProperty("output", storage.outputFormat());
    file.setProperty("serde", storage.serde());
    putColumns(file, "column", storage.columns());
    putColumns(file, "partition", table.partitionColumns());
    storage
        .serdeProperties()
        .forEach((key, value) -> file.setProperty(SERDE_PROPERTY + key, value));
    table.properties().forEach((key, value) -> file.setProperty(TABLE_PROPERTY + key, value));
    StringWriter text = new StringWriter();
    file.store(text, null);
    return text.toString()
        .lines()
        .filter(line -> !line.startsWith("#"))
        .sorted()
        .collect(Collectors.joining("\n", "", "\n"));
  }

  /**
   * Reads what {@link #text} wrote.
   *
   * @throws IllegalArgumentException if the text is damaged
   */
  static TableFile parse(TableName name, String text, Locations locations) throws IOException {
    Properties file = new Properties();
    file.load(new StringReader(text));
    StorageInfo storage =
        new StorageInfo(
            columns(file, "column"),
            required(file, "input"),
            required(file, "output"),
            required(file, "serde"),
            under(file, SERDE_PROPERTY),
            false);
    return new TableFile(
        required(file, "id"),
        new TableInfo(
            name,
            required(file, "kind"),
            locations.load(required(file, "location")).toString(),
            storage,
            columns(file, "partition"),
            under(file, TABLE_PROPERTY)));
  }

  private static void putColumns(Properties file, String prefix, List<Column> columns) {
    file.setProperty(prefix + ".count", Integer.toString(columns.size()));
    for (int i = 0; i < columns.size(); i++) {
      file.setProperty(prefix + "." + i + ".name", columns.get(i).name());
      file.setProperty(prefix + "." + i + ".type", HiveTypes.of(columns.get(i)));
    }
  }

  private static List<Column> columns(Properties file, String prefix) {
    return IntStream.range(0, Integer.parseInt(required(file, prefix + ".count")))
        .mapToObj(i -> prefix + "." + i)
        .map(
            key ->
                new Column(
                    required(file, key + ".name"), Type.parse(required(file, key + ".type"))))
        .toList();
  }

  private static Map<String, String> under(Properties file, String prefix) {
    return file.stringPropertyNames().stream()
        .filter(key -> key.startsWith(prefix))
        .collect(Collectors.toMap(key -> key.substring(prefix.length()), file::getProperty));
  }

  private static String required(Properties file, String key) {
    String value = file.getProperty(key);
    if (value == null) {
      throw new IllegalArgumentException("it has no key '" + key + "'");
    }
    return value;
  }
}
