package dev.sluice.hive.table;

import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.spi.SluiceException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The entries of a metastore that would give wrong rows, or be damaged, if taken as plain files.
 */
public final class Refusals {
  private static final Set<String> PLAIN_SPARK_SOURCES = Set.of("", "hive", "parquet", "orc");

  private Refusals() {}

  /** Refuses views, and tables whose rows are not simply those of their files. */
  public static void checkPlain(TableInfo table) {
    if (table.kind().endsWith("_VIEW")) {
      throw refusal(table, "is a view, and views are not supported", "Query its tables instead");
    }
    Optional<String> foreign = foreignFormat(table);
    if (foreign.isPresent()) {
      throw refusal(
          table,
          "is " + foreign.get() + ", whose rows are not simply those of its files",
          "Use a connector for that format");
    }
    if (table.location().isEmpty()) {
      throw refusal(table, "has no location in the metastore", "Give it one in Hive");
    }
  }

  /** Also refuses tables that only Hive's transactions may change. */
  public static void checkChangeable(TableInfo table) {
    checkPlain(table);
    if (table.isTransactional()) {
      throw refusal(
          table,
          "is transactional (ACID), and such tables can only be read, through a Thrift metastore's transaction manager",
          "Create and change it in Hive");
    }
  }

  /** Also refuses tables whose writers must place rows in a way that Sluice does not. */
  public static void checkWritable(TableInfo table) {
    checkChangeable(table);
    if (table.storage().clustered()
        || !table.property("spark.sql.sources.schema.numBuckets").isEmpty()) {
      throw refusal(
          table,
          "is bucketed or skewed, and rows outside their buckets would mislead other engines",
          "Write to it with the engine that made it");
    }
  }

  private static Optional<String> foreignFormat(TableInfo table) {
    String source = table.property("spark.sql.sources.provider");
    String handler = table.property("storage_handler");
    String marks =
        String.join(
                " ", source, handler, table.property("table_type"), table.storage().inputFormat())
            .toLowerCase(Locale.ROOT);
    if (marks.contains("iceberg")) {
      return Optional.of("an Iceberg table");
    } else if (marks.contains("hudi") || marks.contains("hoodie")) {
      return Optional.of("a Hudi table");
    } else if (marks.contains("delta")) {
      return Optional.of("a Delta Lake table");
    } else if (!handler.isEmpty()) {
      return Optional.of("a table of the storage handler " + handler);
    }
    return PLAIN_SPARK_SOURCES.contains(source.toLowerCase(Locale.ROOT))
        ? Optional.empty()
        : Optional.of("a table of the Spark data source " + source);
  }

  private static SluiceException refusal(TableInfo table, String cause, String remedy) {
    return new SluiceException(
        SluiceException.Kind.UNSUPPORTED, table.name() + " " + cause + ". " + remedy + ".");
  }
}
