package dev.sluice.sql.statement;

import dev.sluice.spi.data.BatchBuilder;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.plan.Query;
import java.util.List;
import java.util.Optional;

/** A result that is already in memory, and whose columns are all strings. */
final class FixedRows implements Query {
  private final List<Column> columns;
  private Optional<LoadedBatch> unread;

  FixedRows(List<String> labels, List<List<String>> rows) {
    columns = labels.stream().map(label -> new Column(label, Type.STRING, false)).toList();
    BatchBuilder batch = new BatchBuilder(columns);
    rows.forEach(batch::add);
    unread = rows.isEmpty() ? Optional.empty() : Optional.of(batch.build());
  }

  static FixedRows column(String label, List<String> values) {
    return new FixedRows(List.of(label), values.stream().map(List::of).toList());
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public boolean isOrdered() {
    return true;
  }

  @Override
  public Optional<LoadedBatch> next() {
    Optional<LoadedBatch> batch = unread;
    unread = Optional.empty();
    return batch;
  }

  @Override
  public List<String> explain() {
    return List.of();
  }

  @Override
  public List<String> analysis() {
    return List.of();
  }

  @Override
  public void close() {}
}
