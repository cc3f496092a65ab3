package dev.sluice.sql.jdbc;

import dev.sluice.spi.data.BatchBuilder;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.sql.ResultSet;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Builds a result in memory. */
final class Listing {
  private final List<Column> columns;
  private final BatchBuilder rows;

  /** Takes labels separated by spaces. Columns are strings, or INT after # and BOOLEAN after ?. */
  Listing(String labels) {
    this(Arrays.stream(labels.split(" ", -1)).map(Listing::column).toList());
  }

  Listing(List<Column> columns) {
    this.columns = columns;
    this.rows = new BatchBuilder(columns);
  }

  /** Adds a row. The columns past the last value are NULL. */
  void add(@Nullable Object... values) {
    rows.add(Arrays.asList(Arrays.copyOf(values, columns.size(), Object[].class)));
  }

  ResultSet result() {
    Queue<LoadedBatch> batches = new ArrayDeque<>(List.of(rows.build()));
    return new SluiceResultSet(null, columns, () -> Optional.ofNullable(batches.poll()), 0);
  }

  private static Column column(String label) {
    return switch (label.charAt(0)) {
      case '#' -> new Column(label.substring(1), Type.INT);
      case '?' -> new Column(label.substring(1), Type.BOOLEAN);
      default -> new Column(label, Type.STRING);
    };
  }
}
