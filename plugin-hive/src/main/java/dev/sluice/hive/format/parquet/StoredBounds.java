package dev.sluice.hive.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.sluice.hive.format.parquet.decode.PageBytes;
import dev.sluice.hive.format.parquet.decode.ValueBuffer;
import dev.sluice.hive.format.parquet.decode.ValueDecoder;
import dev.sluice.hive.format.parquet.schema.Binding;
import dev.sluice.hive.format.parquet.schema.FileColumn;
import dev.sluice.hive.format.parquet.schema.LeafConversion;
import dev.sluice.hive.format.read.Bounds;
import dev.sluice.hive.format.read.Buffers;
import dev.sluice.spi.predicate.ValueRange;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Turns what a file says of a column's values into ranges, leaving out all that may be untrue. */
final class StoredBounds {
  private final FileMetaData footer;
  private final FileLayout layout;

  StoredBounds(FileMetaData footer, FileLayout layout) {
    this.footer = footer;
    this.layout = layout;
  }

  /** The range of a column of the batch in a row group. */
  ValueRange ofGroup(RowGroup group, int column) {
    Binding binding = layout.binding(column);
    FileColumn leaf = binding.source();
    LeafConversion conversion = binding.conversion();
    if (leaf == null) {
      return ValueRange.exactly(null);
    }
    org.apache.parquet.format.Statistics stated =
        conversion == null ? null : Footer.chunk(group, leaf.leaf()).statistics;
    if (conversion == null || stated == null) {
      return ValueRange.UNKNOWN;
    }
    long nulls = leaf.definition() == 0 ? 0 : stated.isSetNull_count() ? stated.null_count : -1;
    boolean recent = stated.isSetMin_value() && stated.isSetMax_value();
    boolean noNan = stated.isSetNan_count() && stated.nan_count == 0;
    boolean hasBounds = recent || stated.isSetMin();
    Bounds bounds =
        conversion.isSigned() || (recent && isOrderedByType(leaf, conversion))
            ? bounds(
                leaf,
                conversion,
                recent ? stated.min_value : stated.min,
                recent ? stated.max_value : stated.max)
            : Bounds.UNKNOWN;
    return bounds.range(!noNan, nulls != 0, nulls != group.num_rows || hasBounds);
  }

  /** The range of a column of the batch, which is a leaf, in one page. */
  ValueRange ofPage(ColumnIndex index, int page, int column) {
    FileColumn leaf = requireNonNull(layout.binding(column).source());
    LeafConversion conversion = requireNonNull(layout.binding(column).conversion());
    long nulls = index.isSetNull_counts() ? index.null_counts.get(page) : -1;
    if (index.null_pages.get(page)) {
      // A writer that kept no statistics may mark a page as all NULL, but then counts none.
      return nulls > 0 && leaf.definition() > 0 ? ValueRange.exactly(null) : ValueRange.UNKNOWN;
    }
    Bounds bounds =
        conversion.isSigned() || isOrderedByType(leaf, conversion)
            ? bounds(leaf, conversion, index.min_values.get(page), index.max_values.get(page))
            : Bounds.UNKNOWN;
    return bounds.range(
        !index.isSetNan_counts() || index.nan_counts.get(page) != 0, nulls != 0, true);
  }

  /** Whether bounds follow the type's order. Before Arrow 4, parquet-cpp misordered decimals. */
  private boolean isOrderedByType(FileColumn leaf, LeafConversion conversion) {
    return footer.getColumn_ordersSize() > leaf.leaf()
        && footer.column_orders.get(leaf.leaf()).isSetTYPE_ORDER()
        && !(conversion.isBigEndian()
            && String.valueOf(footer.created_by).startsWith("parquet-cpp version 1."));
  }

  private static Bounds bounds(
      FileColumn leaf,
      LeafConversion conversion,
      @Nullable ByteBuffer min,
      @Nullable ByteBuffer max) {
    int width = ValueDecoder.width(leaf.element());
    if (min == null
        || max == null
        || !conversion.keepsOrder()
        || (width > 0 && (min.remaining() != width || max.remaining() != width))) {
      return Bounds.UNKNOWN;
    }
    return Bounds.of(() -> conversion.apply(decode(leaf, List.of(min, max)), null));
  }

  private static ValueBuffer decode(FileColumn leaf, List<ByteBuffer> values) {
    Buffers buffers = Buffers.uncharged();
    ValueBuffer stored = new ValueBuffer(buffers, ValueDecoder.holdsBytes(leaf.element()));
    for (ByteBuffer value : values) {
      int length = value.remaining();
      byte[] bytes = new byte[length + Buffers.PADDING];
      value.get(value.position(), bytes, 0, length);
      if (ValueDecoder.holdsBytes(leaf.element())) {
        stored.addBytes(bytes, 0, length);
      } else {
        ValueDecoder.of(
                Encoding.PLAIN, leaf.element(), new PageBytes(bytes, 0, length), buffers, null)
            .read(stored, 1);
      }
    }
    return stored;
  }
}
