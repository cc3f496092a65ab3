package dev.sluice.hive.format.parquet;

import dev.sluice.hive.format.parquet.schema.Binding;
import dev.sluice.hive.format.parquet.schema.FileColumn;
import dev.sluice.hive.format.parquet.schema.LeafConversion;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import java.io.IOException;

/** Reads one of the table's columns. It moves only when asked, and only forward. */
interface ColumnReader {
  static ColumnReader of(Binding binding, Chunks chunks) {
    FileColumn source = binding.source();
    LeafConversion conversion = binding.conversion();
    if (source == null) {
      ConstantVector nulls = ConstantVector.of(binding.type(), null, 0);
      return (group, firstRow, rows) -> nulls.select(rows);
    }
    return conversion != null
        ? new FlatReader(source, conversion, chunks)
        : new NestedReader(binding, chunks);
  }

  /** Reads at least one row, counted from {@code firstRow} of a row group. */
  Vector read(GroupRead group, long firstRow, Selection rows) throws IOException;
}
