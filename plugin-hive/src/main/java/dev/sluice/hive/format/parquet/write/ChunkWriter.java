package dev.sluice.hive.format.parquet.write;

import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.Vector;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.bloomfilter.AdaptiveBlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilterWriter;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one leaf of one row group into pages.
 *
 * <p>Pages hold ids into a dictionary until that is as large as a page, and plain values from then
 * on. A chunk whose first page repeats no value has no dictionary.
 */
final class ChunkWriter {
  private static final int PAGE_BYTES = 1 << 20;
  private static final int PAGE_ROWS = 20_000;
  private static final int PAGE_ENTRIES = 1 << 18;

  /**
   * Mapping a vector's dictionary pays unless it has many more entries than the vector has rows.
   */
  private static final int MAPPED_ENTRIES_PER_ROW = 16;

  /** The older name of the encoding, which every reader knows. */
  @SuppressWarnings("deprecation")
  private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

  private final ColumnDescriptor column;
  private final PageWriter pages;
  private final BloomFilterWriter filters;
  private final @Nullable BloomFilter filter;
  private final LeafValues values;
  private boolean interning;
  private boolean hasDictionary;

  // The open page. Types nest at most 100 deep, so a level fits a byte.
  private byte[] repetitions = {};
  private byte[] definitions = {};
  private int[] ids = {};
  private int valueCount;
  private int entryCount;
  private int rowCount;

  // The vector in use. If it has a dictionary, each entry's id here is found once.
  private boolean @Nullable [] nulls;
  private int @Nullable [] sourceIds;
  private @Nullable Vector mappedDictionary;
  private int[] mappedIds = {};

  ChunkWriter(ColumnDescriptor column, ColumnChunkPageWriteStore store, boolean bloomFilter) {
    this.column = column;
    pages = store.getPageWriter(column);
    filters = store.getBloomFilterWriter(column);
    values = LeafValues.of(column.getPrimitiveType());
    interning = column.getPrimitiveType().getPrimitiveTypeName() != PrimitiveTypeName.BOOLEAN;
    filter =
        bloomFilter && interning
            ? new AdaptiveBlockSplitBloomFilter(
                ParquetProperties.DEFAULT_MAX_BLOOM_FILTER_BYTES,
                ParquetProperties.DEFAULT_BLOOM_FILTER_CANDIDATES_NUMBER,
                ParquetProperties.DEFAULT_BLOOM_FILTER_FPP,
                column)
            : null;
  }

  /** Takes the vector whose rows are written next. */
  void use(Vector vector) {
    if (interning
        && vector instanceof DictionaryVector coded
        && (isMapped(coded.dictionary())
            || coded.dictionary().size() <= (long) MAPPED_ENTRIES_PER_ROW * coded.size())) {
      if (!isMapped(coded.dictionary())) {
        mappedDictionary = coded.dictionary();
        mappedIds = new int[coded.dictionary().size()];
        Arrays.fill(mappedIds, -1);
        nulls = values.use(coded.dictionary());
      }
      sourceIds = coded.ids();
    } else {
      mappedDictionary = null;
      sourceIds = null;
      nulls = values.use(vector.flatten());
    }
  }

  void write(Slots slots) throws IOException {
    int needed = entryCount + slots.rows().length;
    if (needed > ids.length) {
      int capacity = Math.max(needed, ids.length + ids.length / 2);
      repetitions = Arrays.copyOf(repetitions, capacity);
      definitions = Arrays.copyOf(definitions, capacity);
      ids = Arrays.copyOf(ids, capacity);
    }
    for (int slot = fillPage(slots, 0); slot < slots.rows().length; slot = fillPage(slots, slot)) {
      endPage();
    }
  }

  /** Hands over the last page, the dictionary and the Bloom filter. */
  void finish() throws IOException {
    if (entryCount > 0) {
      endPage();
    }
    if (interning) {
      endDictionary();
    }
    if (filter != null) {
      filters.writeBloomFilter(filter);
    }
  }

  /** About how long the chunk would be if it ended now. */
  long bufferedBytes() {
    return pages.getMemSize() + values.bytes + (interning ? valueCount : 0);
  }

  long retainedBytes() {
    return pages.allocatedSize()
        + values.retainedBytes()
        + 6L * ids.length
        + 4L * mappedIds.length
        + (filter == null ? 0 : 2L * ParquetProperties.DEFAULT_MAX_BLOOM_FILTER_BYTES);
  }

  @SuppressWarnings("ReferenceEquality") // A dictionary is known by its identity.
  private boolean isMapped(Vector dictionary) {
    return dictionary == mappedDictionary;
  }

  /** Adds entries until a row starts that the page has no room for, and returns where that is. */
  private int fillPage(Slots slots, int from) {
    int[] rows = slots.rows();
    int[] levels = slots.repetitions();
    int defined = column.getMaxDefinitionLevel();
    int slot = from;
    for (; slot < rows.length; slot++, entryCount++) {
      if (levels[slot] == 0) {
        if (rowCount == PAGE_ROWS || values.bytes >= PAGE_BYTES || entryCount >= PAGE_ENTRIES) {
          break;
        }
        rowCount++;
      }
      repetitions[entryCount] = (byte) levels[slot];
      int row = sourceIds == null || rows[slot] < 0 ? rows[slot] : sourceIds[rows[slot]];
      if (row < 0 || (nulls != null && nulls[row])) {
        definitions[entryCount] = (byte) (row < 0 ? ~row : defined - 1);
      } else {
        definitions[entryCount] = (byte) defined;
        ids[valueCount++] = add(row);
      }
    }
    return slot;
  }

  private int add(int row) {
    if (!interning) {
      return values.append(row);
    } else if (sourceIds == null) {
      return values.intern(row);
    } else if (mappedIds[row] < 0) {
      mappedIds[row] = values.intern(row);
    }
    return mappedIds[row];
  }

  private void endPage() throws IOException {
    Statistics<?> statistics = Statistics.createStats(column.getPrimitiveType());
    values.describe(ids, valueCount, statistics);
    statistics.incrementNumNulls(entryCount - valueCount);
    interning &= hasDictionary || values.size < valueCount;
    hasDictionary |= interning;
    pages.writePage(
        BytesInput.concat(
            Runs.ofLevels(repetitions, entryCount, column.getMaxRepetitionLevel()),
            Runs.ofLevels(definitions, entryCount, column.getMaxDefinitionLevel()),
            interning ? Runs.ofIds(ids, valueCount, values.size) : values.plain()),
        entryCount,
        rowCount,
        statistics,
        Encoding.RLE,
        Encoding.RLE,
        interning ? DICTIONARY : Encoding.PLAIN);
    valueCount = 0;
    entryCount = 0;
    rowCount = 0;
    if (!interning) {
      retireValues();
    } else if (values.bytes >= PAGE_BYTES) {
      endDictionary();
    }
  }

  private void endDictionary() throws IOException {
    pages.writeDictionaryPage(new DictionaryPage(values.plain(), values.size, DICTIONARY));
    interning = false;
    retireValues();
  }

  private void retireValues() {
    for (int id = 0; filter != null && id < values.size; id++) {
      filter.insertHash(values.bloomHash(id, filter));
    }
    values.clear();
  }
}
