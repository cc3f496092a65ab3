package dev.sluice.hive.acid;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.RowColumns;
import dev.sluice.hive.metastore.ValidIds;
import dev.sluice.hive.table.FileLayout;
import dev.sluice.hive.wire.WireInput;
import dev.sluice.hive.wire.WireOutput;
import dev.sluice.spi.type.Column;
import dev.sluice.storage.FileEntry;
import java.io.IOException;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a full ACID table's file count.
 *
 * @param origin how its rows get their ids, if it has no ACID columns
 * @param checksWrites whether it may hold events that the snapshot does not see
 * @param deletes the files of delete events for its bucket
 */
public record AcidFile(
    @Nullable Origin origin, boolean checksWrites, Window window, List<FileEntry> deletes) {
  /**
   * The row ids of a plain file, from before the table was converted or from {@code LOAD DATA}.
   *
   * @param bucket in Hive's encoding
   * @param firstRowId the number of rows in the bucket's earlier files
   */
  public record Origin(long writeId, long bucket, long firstRowId) {}

  /** The events that count: those of committed writes after some id. */
  public record Window(ValidIds writes, long after) {
    boolean contains(long writeId) {
      return writeId > after && writes.isCommitted(writeId);
    }
  }

  /** The layout of this file, in a partition of some layout. */
  public FileLayout layout(FileLayout partition) {
    return origin == null ? eventLayout(partition) : partition;
  }

  /** The hidden columns to read after the request's. With none, every row counts. */
  public List<Column> rowColumns() {
    if (origin != null) {
      return deletes.isEmpty() ? List.of() : List.of(RowColumns.POSITION);
    }
    return checksWrites || !deletes.isEmpty() ? RowColumns.EVENT : List.of();
  }

  public void encode(WireOutput out) throws IOException {
    out.flag(origin != null);
    if (origin != null) {
      out.number(origin.writeId()).number(origin.bucket()).number(origin.firstRowId());
    }
    ValidIds writes = window.writes();
    out.flag(checksWrites).number(writes.highest());
    out.list(writes.open(), out::number).list(writes.aborted(), out::number);
    out.number(window.after()).list(deletes, out::file);
  }

  public static AcidFile decode(WireInput in) throws IOException {
    Origin origin = in.flag() ? new Origin(in.number(), in.number(), in.number()) : null;
    boolean checksWrites = in.flag();
    ValidIds writes =
        new ValidIds(
            in.number(),
            new TreeSet<>(in.list(WireInput::number)),
            new TreeSet<>(in.list(WireInput::number)));
    return new AcidFile(
        origin, checksWrites, new Window(writes, in.number()), in.list(WireInput::file));
  }

  static FileLayout eventLayout(FileLayout partition) {
    return new FileLayout(
        new FileFormat(FileFormat.Kind.ORC_ACID, partition.format().properties()),
        partition.columns());
  }
}
