package dev.sluice.hive.table;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.metastore.PartitionInfo;
import dev.sluice.hive.metastore.StorageInfo;
import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.Storage;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table from the metastore, with what statements derive from it worked out once. */
public final class KnownTable {
  /** What the metastore keeps for itself. It would make equal definitions differ. */
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "transient_lastDdlTime|last_modified_.*|num(Files.*|Rows|Partitions)|(total|rawData)Size"
              + "|COLUMN_STATS_ACCURATE|EXTERNAL|TRANSLATED_TO_EXTERNAL|spark\\.sql\\.statistics\\..*");

  private static final Pattern SECRET =
      Pattern.compile("(?i)password|secret|token|credential|access.?key");

  private final TableInfo info;
  private final TableDefinition definition;
  private volatile @Nullable Files files;

  public KnownTable(TableInfo info) {
    this.info = info;
    List<Column> columns = new ArrayList<>(info.storage().columns());
    columns.addAll(info.partitionColumns());
    TableDefinition plain =
        TableDefinition.of(info.name(), columns)
            .withStorage(storage(info))
            .withProperties(shown(info.properties()));
    this.definition =
        info.isPartitioned()
            ? plain.withPartitioning(
                new Partitioning.ByValue(
                    info.partitionColumns().stream().map(Column::name).toList()))
            : plain;
  }

  public TableInfo info() {
    return info;
  }

  public TableDefinition definition() {
    return definition;
  }

  /**
   * Where the table is and how it is written.
   *
   * @throws SluiceException naming the reason, if its rows cannot be read
   */
  public Files files() {
    Files known = files;
    if (known == null) {
      Refusals.checkPlain(info);
      known = new Files(PartitionInfo.whole(info), FileLayout.of(info, info.storage()));
      files = known;
    }
    return known;
  }

  private static Storage storage(TableInfo info) {
    StorageInfo storage = info.storage();
    Optional<FileFormat.Kind> kind =
        Stream.of(FileFormat.Kind.PARQUET, FileFormat.Kind.ORC, FileFormat.Kind.TEXT)
            .filter(known -> known.inputFormat().equals(storage.inputFormat()))
            .findFirst();
    boolean usualSerde = kind.isPresent() && kind.get().serde().equals(storage.serde());
    boolean external = !info.ownsFiles();
    return new Storage(
        external,
        kind.map(known -> known == FileFormat.Kind.TEXT ? "TEXTFILE" : known.name()),
        Optional.of(info.location()).filter(location -> external && !location.isEmpty()),
        Optional.of(storage.serde()).filter(serde -> !usualSerde && !serde.isEmpty()),
        shown(storage.serdeProperties()));
  }

  private static Map<String, String> shown(Map<String, String> properties) {
    Map<String, String> shown = new HashMap<>(properties);
    shown.keySet().removeIf(key -> BOOKKEEPING.matcher(key).matches());
    shown.replaceAll((key, value) -> SECRET.matcher(key).find() ? "(hidden)" : value);
    return shown;
  }

  /** The table's own directory and layout. Each partition may have others. */
  public record Files(PartitionInfo whole, FileLayout layout) {}
}
