package dev.sluice.hive.format.orc;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.RowColumns;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Names;
import dev.sluice.hive.format.read.ReadPlan;
import dev.sluice.spi.type.Column;
import java.util.regex.Pattern;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.SchemaEvolution;
import org.apache.orc.impl.TreeReaderFactory;
import org.jspecify.annotations.Nullable;

/** How a plan's columns are found in one file. */
final class OrcLayout {
  private static final Pattern PLACEHOLDER = Pattern.compile("_col\\d+");

  private final @Nullable OrcBinding[] bindings;
  private final boolean[] included;
  private final TreeReaderFactory.Context context;

  OrcLayout(ReadPlan plan, OrcFooter footer) {
    TypeDescription schema = footer.schema();
    boolean acid = plan.format().kind() == FileFormat.Kind.ORC_ACID;
    if (acid != isAcid(schema)
        && (acid || plan.dataColumns().stream().noneMatch(column -> column.name().equals("row")))) {
      throw BadFile.mismatch(
          acid
              ? "it lies in a transactional directory but has no ACID columns. Move it out of the table."
              : "it holds the events of a transactional table, and this table is not one. Read it through the metastore that has its transactions.");
    }
    TypeDescription row = acid ? schema.getChildren().get(RowColumns.EVENT.size()) : schema;
    boolean positional =
        !hasNames(row)
            || Boolean.parseBoolean(
                plan.format().properties().get("orc.force.positional.evolution"));
    Names names = new Names(row.getFieldNames());
    bindings = new OrcBinding[plan.columns().size()];
    included = new boolean[schema.getMaximumId() + 1];
    included[0] = true;
    included[row.getId()] = true;
    for (int i = 0; i < bindings.length; i++) {
      Column column = plan.columns().get(i);
      int event = acid ? RowColumns.EVENT.indexOf(column) : -1;
      int index = positional || plan.position(i) < 0 ? plan.position(i) : names.find(column.name());
      if (event >= 0 || (index >= 0 && index < row.getChildren().size())) {
        if (acid && event < 0) {
          checkEveryEventHasARow(footer.proto(), row);
        }
        OrcBinding binding =
            new OrcBinding(
                column.name(),
                column.type(),
                event >= 0 ? schema.getChildren().get(event) : row.getChildren().get(index),
                footer.isJulian());
        binding.include(included);
        bindings[i] = binding;
      }
    }
    // The zone here stands in for one that old files leave out. Calendars are converted later.
    context =
        new TreeReaderFactory.ReaderContext()
            .setSchemaEvolution(
                new SchemaEvolution(schema, null, new Reader.Options().include(included)))
            .useUTCTimestamp(true)
            .writerTimeZone("UTC");
  }

  static boolean isAcid(TypeDescription schema) {
    return SchemaEvolution.checkAcidSchema(schema);
  }

  /** False for the placeholders that Hive wrote before 2.0. */
  static boolean hasNames(TypeDescription struct) {
    return !struct.getFieldNames().stream().allMatch(name -> PLACEHOLDER.matcher(name).matches());
  }

  /** How a column of the batch is read, or null if the file lacks it. */
  @Nullable OrcBinding binding(int column) {
    return bindings[column];
  }

  /** The file's columns that may be read, by id. */
  boolean[] included() {
    return included;
  }

  TreeReaderFactory.Context context() {
    return context;
  }

  private static void checkEveryEventHasARow(OrcProto.Footer footer, TypeDescription row) {
    if (row.getId() < footer.getStatisticsCount()
        && footer.getStatistics(row.getId()).getHasNull()) {
      throw BadFile.mismatch(
          "it mixes deletions with rows, as Hive did before version 3. Run a major compaction of the table in Hive.");
    }
  }
}
