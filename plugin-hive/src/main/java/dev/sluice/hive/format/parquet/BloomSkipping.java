package dev.sluice.hive.format.parquet;

import dev.sluice.hive.format.parquet.decode.ValueDecoder;
import dev.sluice.hive.format.parquet.schema.FileColumn;
import dev.sluice.hive.format.parquet.schema.LeafConversion;
import dev.sluice.hive.format.read.FileRead;
import dev.sluice.hive.format.read.Membership;
import dev.sluice.hive.format.read.ReadPlan;
import dev.sluice.spi.data.WideDecimalVector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** Rules a row group out when its Bloom filters lack every value that an equality asks for. */
final class BloomSkipping implements Membership {
  /** A remote chunk smaller than this costs no more to fetch than its filter. */
  private static final int REMOTE_CHUNK = 256 << 10;

  private static final int HEADER_BYTES = 64;

  private final ReadPlan plan;
  private final FileLayout layout;
  private final FileRead file;
  private final RowGroup group;

  BloomSkipping(ReadPlan plan, FileLayout layout, FileRead file, RowGroup group) {
    this.plan = plan;
    this.layout = layout;
    this.file = file;
    this.group = group;
  }

  @Override
  public boolean mayHoldAny(Column column, List<Object> values) throws IOException {
    int index = plan.indexOf(column);
    FileColumn leaf = index < 0 ? null : layout.binding(index).source();
    LeafConversion conversion = index < 0 ? null : layout.binding(index).conversion();
    if (leaf == null
        || conversion == null
        || !conversion.keepsValues()
        || column.type().equals(Type.BOOLEAN)) {
      return true;
    }
    BloomFilter filter = read(Footer.chunk(group, leaf.leaf()));
    return filter == null
        || values.stream().anyMatch(value -> mayHold(filter, leaf, column.type(), value));
  }

  private static boolean mayHold(BloomFilter filter, FileColumn leaf, Type type, Object value) {
    if (ValueDecoder.holdsBytes(leaf.element())) {
      return filter.findHash(
          filter.hash(
              value instanceof String text
                  ? Binary.fromString(text)
                  : Binary.fromConstantByteArray((byte[]) value)));
    } else if (value instanceof BigDecimal decimal
        && decimal.precision() > WideDecimalVector.LONG_DIGITS) {
      return true;
    }
    long bits = Values.toLong(type, value);
    return filter.findHash(
        ValueDecoder.width(leaf.element()) == Long.BYTES
            ? filter.hash(bits)
            : filter.hash((int) bits));
  }

  private @Nullable BloomFilter read(ColumnMetaData chunk) throws IOException {
    long position = chunk.bloom_filter_offset;
    if (position <= 0 || (file.isRemote() && chunk.total_compressed_size < REMOTE_CHUNK)) {
      return null;
    }
    byte[] start = new byte[(int) Math.max(0, Math.min(HEADER_BYTES, file.length() - position))];
    file.read(position, start, 0, start.length);
    ThriftInput input = new ThriftInput(start, 0, start.length);
    BloomFilterHeader header = input.read(new BloomFilterHeader(), "a Bloom filter");
    boolean known =
        header.algorithm.isSetBLOCK()
            && header.hash.isSetXXHASH()
            && header.compression.isSetUNCOMPRESSED();
    if (!known
        || header.numBytes < BlockSplitBloomFilter.LOWER_BOUND_BYTES
        || header.numBytes > Math.min(BlockSplitBloomFilter.UPPER_BOUND_BYTES, file.length())) {
      return null;
    }
    byte[] bits = new byte[header.numBytes];
    file.read(position + input.getBufferPosition(), bits, 0, bits.length);
    return new BlockSplitBloomFilter(bits);
  }
}
