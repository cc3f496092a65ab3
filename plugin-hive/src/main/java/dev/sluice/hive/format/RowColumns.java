package dev.sluice.hive.format;

import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.List;

/** Hidden columns that identify a row of an ORC file. No table can have a column of these names. */
public final class RowColumns {
  /** The row's number in its file, from 0. */
  public static final Column POSITION = hidden("position");

  /** What an ACID event does: 0 inserts and 2 deletes. */
  public static final Column OPERATION = hidden("operation");

  /** The write that first inserted the row. */
  public static final Column ORIGINAL_WRITE_ID = hidden("originalTransaction");

  /** The row's bucket, in Hive's encoding. */
  public static final Column BUCKET = hidden("bucket");

  /** The row's number within its original write and bucket. */
  public static final Column ROW_ID = hidden("rowId");

  /** The write that made the event. */
  public static final Column CURRENT_WRITE_ID = hidden("currentTransaction");

  /** The columns of an ACID file that come before the row, in order. */
  public static final List<Column> EVENT =
      List.of(OPERATION, ORIGINAL_WRITE_ID, BUCKET, ROW_ID, CURRENT_WRITE_ID);

  private RowColumns() {}

  /** Whether a column is one of these. */
  public static boolean isHidden(Column column) {
    return column.name().startsWith("\0");
  }

  private static Column hidden(String name) {
    return new Column("\0" + name, Type.BIGINT);
  }
}
