package dev.sluice.hive.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.sluice.hive.format.parquet.decode.PageBytes;
import dev.sluice.hive.format.parquet.decode.RunDecoder;
import dev.sluice.hive.format.parquet.decode.ValueBuffer;
import dev.sluice.hive.format.parquet.decode.ValueDecoder;
import dev.sluice.hive.format.parquet.schema.FileColumn;
import dev.sluice.hive.format.parquet.schema.LeafConversion;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Buffers;
import dev.sluice.spi.data.Vector;
import java.io.IOException;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * The data pages of one leaf, chunk after chunk: the decoders of the current page, and the buffer
 * that they fill. A page that is passed over whole is never decompressed.
 */
final class LeafPages {
  private final FileColumn leaf;
  private final Chunks chunks;
  private final Buffers buffers;
  private final PageStream stream;
  private final ValueBuffer buffer;

  private @Nullable GroupRead group;
  private @Nullable OffsetIndex offsets;
  private @Nullable Dictionary dictionary;
  private boolean started;
  private long entriesLeft;
  private long chunkEnd;

  private @Nullable PageHeader header;
  private @Nullable PageBytes encodedValues;
  private @Nullable Encoding encoding;
  private @Nullable RunDecoder repetitions;
  private @Nullable RunDecoder definitions;
  private @Nullable ValueDecoder values;

  LeafPages(FileColumn leaf, Chunks chunks) {
    this.leaf = leaf;
    this.chunks = chunks;
    buffers = chunks.file().buffers();
    stream = chunks.pages(leaf.leaf());
    buffer = new ValueBuffer(buffers, ValueDecoder.holdsBytes(leaf.element()));
  }

  /** Moves to a row group's chunk, unless it is the current one. */
  boolean enter(GroupRead next) {
    if (group != null && next.number() == group.number()) {
      return false;
    }
    ColumnMetaData chunk = Footer.chunk(next.metadata(), leaf.leaf());
    stream.start(chunk);
    entriesLeft = chunk.num_values;
    chunkEnd = Footer.start(chunk) + chunk.total_compressed_size;
    group = next;
    offsets = null;
    started = false;
    if (dictionary != null) {
      dictionary.release();
      dictionary = null;
    }
    return true;
  }

  ValueBuffer buffer() {
    return buffer;
  }

  /** The levels of the open page. */
  RunDecoder repetitions() {
    return requireNonNull(repetitions);
  }

  /** The levels of the open page. */
  RunDecoder definitions() {
    return requireNonNull(definitions);
  }

  /** The values of the open page. A page of NULLs may have no bytes to start a decoder on. */
  ValueDecoder values() {
    if (encodedValues != null) {
      if (encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY) {
        BadFile.check(dictionary != null, "a page has no dictionary");
        values = ValueDecoder.ofIds(encodedValues, requireNonNull(dictionary).stored());
      } else {
        values =
            ValueDecoder.of(
                requireNonNull(encoding), leaf.element(), encodedValues, buffers, values);
      }
      encodedValues = null;
    }
    return requireNonNull(values);
  }

  /** The buffer's values in the table's type. */
  Vector vector(LeafConversion conversion, boolean @Nullable [] nulls) {
    return buffer.isEncoded()
        ? requireNonNull(dictionary).decode(buffer, nulls, conversion)
        : conversion.apply(buffer, nulls);
  }

  boolean hasNextPage() {
    // After a jump the count of entries is too high, and the offset index is known to be recent.
    return entriesLeft > 0 && (offsets == null || stream.position() < chunkEnd);
  }

  /** Moves to the next data page without opening it, and returns how many levels it has. */
  int nextPage() throws IOException {
    BadFile.check(hasNextPage(), "a column has fewer values than its footer says");
    buffer.detach();
    started = true;
    while (true) {
      PageHeader next = stream.next();
      if (next.type == PageType.DICTIONARY_PAGE) {
        readDictionary(next);
      } else if (next.type == PageType.DATA_PAGE || next.type == PageType.DATA_PAGE_V2) {
        int entries =
            next.type == PageType.DATA_PAGE
                ? next.data_page_header.num_values
                : next.data_page_header_v2.num_values;
        BadFile.check(entries >= 0, "a page's size is invalid");
        header = next;
        entriesLeft -= entries;
        return entries;
      }
    }
  }

  /**
   * Jumps to just before the page that holds a row, if the page index is in use and that page is
   * not yet reached.
   *
   * @return the page's first row, or -1 if nothing changed
   */
  long jumpTo(long row) throws IOException {
    GroupRead current = requireNonNull(group);
    if (offsets == null && current.skipsPages()) {
      offsets = chunks.offsetIndex(current.metadata(), leaf.leaf());
    }
    PageLocation page =
        offsets == null ? null : offsets.page_locations.get(PageSkipping.pageOf(offsets, row));
    if (page == null || page.offset < stream.position() || page.first_row_index == 0) {
      return -1;
    }
    if (!started) {
      // A dictionary comes before the first data page.
      nextPage();
    }
    stream.seek(page.offset);
    return page.first_row_index;
  }

  /** Decompresses the current page and starts its decoders. */
  void open() throws IOException {
    PageHeader page = requireNonNull(header);
    if (page.type == PageType.DATA_PAGE) {
      DataPageHeader data = page.data_page_header;
      PageBytes bytes = stream.read(page, 0, true);
      repetitions =
          levels(bytes, data.repetition_level_encoding, leaf.repetition(), data.num_values);
      definitions =
          levels(bytes, data.definition_level_encoding, leaf.definition(), data.num_values);
      encodedValues = bytes;
      encoding = data.encoding;
    } else {
      DataPageHeaderV2 data = page.data_page_header_v2;
      int length = data.repetition_levels_byte_length + data.definition_levels_byte_length;
      PageBytes levels = stream.stored(page, length);
      repetitions =
          new RunDecoder(
              levels.slice(data.repetition_levels_byte_length), width(leaf.repetition()));
      definitions = new RunDecoder(levels, width(leaf.definition()));
      // Before Arrow 3, parquet-cpp marked these pages as uncompressed whatever they were.
      boolean isCompressed =
          data.is_compressed || page.compressed_page_size != page.uncompressed_page_size;
      encodedValues = stream.read(page, length, isCompressed);
      encoding = data.encoding;
    }
  }

  private static @Nullable RunDecoder levels(
      PageBytes page, Encoding encoding, int greatest, int count) {
    if (greatest == 0) {
      return null;
    } else if (encoding == Encoding.BIT_PACKED) {
      return RunDecoder.packedBackwards(page, width(greatest), count);
    }
    BadFile.check(encoding == Encoding.RLE, "a page's levels have an invalid encoding");
    return new RunDecoder(page.sliceWithLength(), width(greatest));
  }

  private static int width(int greatest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
  }

  private void readDictionary(PageHeader page) throws IOException {
    int count = page.dictionary_page_header.num_values;
    PageBytes bytes = stream.read(page, 0, true);
    BadFile.check(
        dictionary == null && count >= 0 && count / 8 <= page.uncompressed_page_size,
        "a dictionary is invalid");
    Buffers own = buffers.part();
    ValueBuffer entries = new ValueBuffer(own, ValueDecoder.holdsBytes(leaf.element()));
    ValueDecoder.of(Encoding.PLAIN, leaf.element(), bytes, own, null).read(entries, count);
    entries.detach();
    dictionary = new Dictionary(entries, own);
  }
}
