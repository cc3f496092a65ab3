package dev.sluice.hive.format.parquet.decode;

import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Buffers;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Decodes the values of one page in order. NULLs are not among them. */
public interface ValueDecoder {
  /**
   * The decoder of an encoding that needs no dictionary.
   *
   * @param before the decoder of the page before, if it has been read to its end
   */
  static ValueDecoder of(
      Encoding encoding,
      SchemaElement column,
      PageBytes page,
      Buffers buffers,
      @Nullable ValueDecoder before) {
    boolean integers =
        column.type == org.apache.parquet.format.Type.INT32
            || column.type == org.apache.parquet.format.Type.INT64;
    boolean booleans = column.type == org.apache.parquet.format.Type.BOOLEAN;
    int width = width(column);
    if (encoding == Encoding.PLAIN) {
      return booleans ? new BooleanDecoder(RunDecoder.packed(page, 1)) : plain(column, page);
    } else if (encoding == Encoding.RLE && booleans) {
      return new BooleanDecoder(new RunDecoder(page.sliceWithLength(), 1));
    } else if (encoding == Encoding.BYTE_STREAM_SPLIT && width > 0) {
      return new ByteStreamDecoder(page, width, holdsBytes(column));
    } else if (encoding == Encoding.DELTA_BINARY_PACKED && integers) {
      return new DeltaDecoder(page, width == Integer.BYTES);
    } else if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && holdsBytes(column)) {
      return new DeltaLengthDecoder(page);
    } else if (encoding == Encoding.DELTA_BYTE_ARRAY && holdsBytes(column)) {
      return new PrefixDecoder(page, buffers, before);
    }
    throw BadFile.unsupported("the encoding " + encoding + " for " + column.type + " values");
  }

  /** The decoder of ids into a dictionary. */
  static ValueDecoder ofIds(PageBytes page, ValueBuffer dictionary) {
    return new DictionaryDecoder(page, dictionary);
  }

  /** Whether a column's values are byte ranges, and not longs. */
  static boolean holdsBytes(SchemaElement column) {
    return switch (column.type) {
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> true;
      case BOOLEAN, INT32, INT64, FLOAT, DOUBLE -> false;
    };
  }

  /** The number of bytes in each of a column's values, or 0 if that is not a fixed number. */
  static int width(SchemaElement column) {
    return switch (column.type) {
      case INT32, FLOAT -> 4;
      case INT64, DOUBLE -> 8;
      case INT96 -> 12;
      case FIXED_LEN_BYTE_ARRAY -> column.type_length;
      case BOOLEAN, BYTE_ARRAY -> 0;
    };
  }

  private static ValueDecoder plain(SchemaElement column, PageBytes page) {
    return holdsBytes(column)
        ? new PlainBytesDecoder(page, width(column))
        : new PlainNumberDecoder(page, width(column));
  }

  /** Adds the next values to a buffer. */
  void read(ValueBuffer out, int count);

  /** Passes over the next values. */
  void skip(int count);

  /** Adds the picked ones of the next values to a buffer, and passes over the others. */
  default void pick(ValueBuffer out, Picks picks) {
    read(out, picks.span());
    out.keep(picks);
  }
}
