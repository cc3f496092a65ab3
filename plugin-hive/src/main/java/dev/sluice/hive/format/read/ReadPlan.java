package dev.sluice.hive.format.read;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.RowColumns;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What one scan wants from the files that share a format and a column list. Immutable. */
public final class ReadPlan {
  private final FileFormat format;
  private final List<Column> dataColumns;
  private final List<Column> columns;
  private final List<Predicate> conjuncts;
  private final ScanContext context;
  private final long limit;
  private final int[] positions;
  private final Map<String, Integer> indexes = new HashMap<>();

  public ReadPlan(
      FileFormat format,
      List<Column> dataColumns,
      List<Column> columns,
      List<Predicate> conjuncts,
      ScanContext context,
      long limit) {
    this.format = format;
    this.dataColumns = List.copyOf(dataColumns);
    this.columns = List.copyOf(columns);
    this.conjuncts = List.copyOf(conjuncts);
    this.context = context;
    this.limit = limit;
    Names names = new Names(dataColumns.stream().map(Column::name).toList());
    positions = new int[columns.size()];
    for (int i = 0; i < positions.length; i++) {
      positions[i] = names.find(columns.get(i).name());
      indexes.put(columns.get(i).name(), i);
    }
  }

  public ReadPlan withLimit(long rows) {
    return new ReadPlan(format, dataColumns, columns, conjuncts, context, rows);
  }

  public FileFormat format() {
    return format;
  }

  /** The columns that the table or partition declares for its files. */
  public List<Column> dataColumns() {
    return dataColumns;
  }

  /** The columns of each batch. */
  public List<Column> columns() {
    return columns;
  }

  public List<Predicate> conjuncts() {
    return conjuncts;
  }

  /** The conjuncts, and the runtime filters that have arrived. */
  public List<Predicate> filters() {
    List<Predicate> arrived = context.runtimeFilters();
    return arrived.isEmpty()
        ? conjuncts
        : Stream.concat(conjuncts.stream(), arrived.stream()).toList();
  }

  public ScanContext context() {
    return context;
  }

  /** Whether the first few rows are likely to be all that the scan needs. */
  public boolean wantsFewRows() {
    return conjuncts.isEmpty() && limit <= 4096;
  }

  /** Where a column of the batch stands among the data columns, or -1. */
  public int position(int column) {
    return positions[column];
  }

  /** Whether files may hold a column of the batch. Any other is a partition's key, or NULL. */
  public boolean isStored(int column) {
    return positions[column] >= 0 || RowColumns.isHidden(columns.get(column));
  }

  /** Where a predicate's column stands in the batch, or -1. */
  public int indexOf(Column column) {
    return indexes.getOrDefault(column.name(), -1);
  }
}
