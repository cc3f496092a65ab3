package dev.sluice.olap.segment;

import dev.sluice.olap.column.DictionaryBuffer;
import dev.sluice.olap.column.Page;
import dev.sluice.olap.column.StoredForm;
import dev.sluice.olap.encoding.Decoder;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where one column's pages lie in a segment, with its dictionary, key index and zone map. */
final class StoredColumn {
  /** The first row of each page, and then the segment's row count. */
  final int[] firstRows;

  /** Where each page starts, counted from {@link #start}, and then where the last one ends. */
  final int[] offsets;

  final long start;
  final @Nullable Vector dictionary;

  /** The first value of each page, for the leading key column. */
  final @Nullable Vector keyIndex;

  final ZoneMap zones;
  private final boolean fullPages;

  StoredColumn(Decoder in, Type type, int rows, long start, int pageBytes) {
    this.start = start;
    int pages = in.readLength();
    firstRows = new int[pages + 1];
    offsets = new int[pages + 1];
    for (int page = 0; page < pages; page++) {
      int count = in.readUpTo(ColumnWriter.PAGE_ROWS - firstRows[page] % ColumnWriter.PAGE_ROWS);
      Decoder.check(
          count > 0 && count <= rows - firstRows[page], "a page has the wrong number of rows");
      firstRows[page + 1] = firstRows[page] + count;
      offsets[page + 1] = offsets[page] + in.readUpTo(pageBytes - offsets[page]);
    }
    Decoder.check(firstRows[pages] == rows, "a column has the wrong number of rows");
    fullPages = pages == (rows + ColumnWriter.PAGE_ROWS - 1) / ColumnWriter.PAGE_ROWS;
    Type stored = StoredForm.of(type);
    dictionary =
        in.readBoolean() ? Page.readVector(in, stored, DictionaryBuffer.MAX_ENTRIES) : null;
    Decoder.check(
        dictionary == null || dictionary instanceof BytesVector,
        "a column of numbers has a dictionary");
    keyIndex = in.readBoolean() ? Page.readVector(in, stored, pages) : null;
    Decoder.check(keyIndex == null || keyIndex.size() == pages, "a key index has the wrong size");
    zones = new ZoneMap(in, type, rows);
  }

  int pageOf(int row) {
    if (fullPages) {
      return row / ColumnWriter.PAGE_ROWS;
    }
    int found = Arrays.binarySearch(firstRows, row);
    return found >= 0 ? found : -found - 2;
  }

  int pageCount() {
    return firstRows.length - 1;
  }
}
