package dev.sluice.olap.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.olap.Accounts;
import dev.sluice.olap.PlainContext;
import dev.sluice.olap.TestCatalog;
import dev.sluice.runtime.bitmap.Bitmap;
import dev.sluice.spi.predicate.InBitmap;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.SplitSource;
import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.BitmapContainer;
import org.roaringbitmap.RoaringBitmap;

/** What a scan costs when the table or the filter is far larger than the answer. */
class LargeTablesTest {
  @TempDir Path directory;

  @Test
  void aLimitListsAboutTheSegmentsThatItReads() throws IOException {
    try (TestCatalog catalog = new TestCatalog(directory)) {
      catalog.create(Accounts.DEFINITION.withDistribution(new Distribution(List.of("id"), 500)));
      catalog.insert(Accounts.rows(0, 10_000, 1));
      try (TestCatalog.Statement statement = catalog.begin();
          SplitSource source =
              statement
                  .table()
                  .scan(
                      ScanRequest.of(TestCatalog.TABLE, statement.columns(), List.of())
                          .withLimit(10),
                      new PlainContext())
                  .splits(4)) {
        assertThat(source.next().orElseThrow().splits())
            .hasSize(4)
            .allSatisfy(split -> assertThat(((OlapSplit) split).parts).hasSizeLessThan(3));
      }
    }
  }

  @Test
  void aBitmapOfAHundredMillionMembersIsStoredAndFiltersAScan() throws IOException {
    RoaringBitmap even = new RoaringBitmap();
    long[] words = new long[1024];
    Arrays.fill(words, 0x5555555555555555L);
    for (char key = 0; even.getLongCardinality() < 100_000_000; key++) {
      even.append(key, new BitmapContainer(words, 1 << 15));
    }
    ByteBuffer portable =
        ByteBuffer.allocate(12 + even.serializedSizeInBytes()).order(ByteOrder.LITTLE_ENDIAN);
    even.serialize(portable.putLong(1).putInt(0));
    Column members = new Column("members", Type.BITMAP);
    List<Long> ids = List.of(-2L, 0L, 7L, 99_999_999L, 199_999_998L, 300_000_000L);

    try (TestCatalog catalog = new TestCatalog(directory)) {
      catalog.create(Accounts.DEFINITION.withColumns(List.of(Accounts.ID, members)));
      catalog.insert(
          ids.stream().map(id -> TestCatalog.row(id, id == 7 ? portable.array() : null)).toList());
      byte[] stored = (byte[]) catalog.rows(TestCatalog.equal(Accounts.ID, 7L)).get(0).get(1);
      Bitmap set = Bitmap.read(stored, 0, stored.length);

      assertThat(set.size()).isEqualTo(even.getLongCardinality());
      assertThat(catalog.rows(new InBitmap(Accounts.ID, set)))
          .extracting(row -> row.get(0))
          .containsExactlyInAnyOrder(0L, 199_999_998L);
    }
  }
}
