package dev.sluice.hive.format.parquet;

import static dev.sluice.hive.format.parquet.ParquetFiles.ints;
import static dev.sluice.hive.format.parquet.ParquetFiles.ofPages;
import static dev.sluice.hive.format.parquet.ParquetFiles.page;
import static dev.sluice.hive.format.parquet.ParquetFiles.table;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;
import static org.apache.parquet.format.Type.INT32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.hive.format.Damage;
import dev.sluice.hive.format.DataFile;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.SluiceException.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.xerial.snappy.Snappy;

class ParquetDamageTest {
  private static byte[] file;

  @BeforeAll
  static void write() throws IOException {
    file = ParquetFiles.write("required int32 v;", 1000, (group, row) -> group.add("v", row));
  }

  @Test
  void aTruncatedFileIsNamed() {
    assertRefused(Arrays.copyOf(file, file.length - 1), Kind.CORRUPT_DATA, "Parquet's mark");
    assertRefused(Arrays.copyOf(file, 4), Kind.CORRUPT_DATA, "too short");
  }

  @Test
  void aChangedValueFailsItsPagesChecksum() {
    byte[] changed = file.clone();
    changed[2000]++;
    assertRefused(changed, Kind.CORRUPT_DATA, "checksum");
  }

  @Test
  void missingRowsAreAnErrorAndNotFewerRows() throws IOException {
    assertRefused(
        ParquetFiles.edit(file, footer -> footer.row_groups.get(0).num_rows++),
        Kind.CORRUPT_DATA,
        "fewer values");
  }

  @Test
  void encryptionIsRefusedByName() {
    byte[] encrypted = file.clone();
    encrypted[file.length - 1] = 'E';
    assertRefused(encrypted, Kind.UNSUPPORTED, "encryption");
  }

  @Test
  void anIdOutsideTheDictionaryIsDamage() throws IOException {
    PageHeader dictionary =
        new PageHeader(PageType.DICTIONARY_PAGE, 4, 4)
            .setDictionary_page_header(new DictionaryPageHeader(1, Encoding.PLAIN));
    assertRefused(
        ofPages(
            INT32,
            REQUIRED,
            CompressionCodec.UNCOMPRESSED,
            new ParquetFiles.Page(dictionary, ints(7)),
            page(1, Encoding.RLE_DICTIONARY, Encoding.RLE, 3, new byte[] {1, 2, 1})),
        Kind.CORRUPT_DATA,
        "outside its dictionary");
  }

  @Test
  void aPageThatExpandsPastItsStatedSizeNeverReachesNativeCode() throws IOException {
    assertRefused(
        ofPages(
            INT32,
            REQUIRED,
            CompressionCodec.SNAPPY,
            page(1, Encoding.PLAIN, Encoding.RLE, 4, Snappy.compress(new byte[1 << 20]))),
        Kind.CORRUPT_DATA,
        "stated size");
  }

  @Test
  void hugePagesAreRefusedBeforeTheyAreAllocated() throws IOException {
    assertRefused(
        ofPages(
            INT32,
            REQUIRED,
            CompressionCodec.SNAPPY,
            page(1, Encoding.PLAIN, Encoding.RLE, Integer.MAX_VALUE, ints(0))),
        Kind.LIMIT_EXCEEDED,
        "512 MB");
    byte[] large =
        ofPages(
            INT32,
            REQUIRED,
            CompressionCodec.SNAPPY,
            page(1, Encoding.PLAIN, Encoding.RLE, 500 << 20, ints(0)));
    assertThatThrownBy(() -> table("v INT").rows(large))
        .hasMessage("Parquet reader is out of memory");
  }

  @Test
  void aHugeFooterIsRefusedBeforeItIsRead() {
    assertThatThrownBy(() -> table("v INT").open(new Endless(null)))
        .hasMessageContainingAll("endless", "footer", "128 MB");
  }

  @Test
  void aFailureOfStorageIsNotBlamedOnTheFile() {
    IOException failure = new IOException("connection reset");
    assertThatThrownBy(() -> table("v INT").open(new Endless(failure))).isSameAs(failure);
  }

  @Test
  void deepNestingIsRefusedWithoutOverflowingTheStack() throws IOException {
    assertRefused(
        ParquetFiles.edit(
            file,
            footer ->
                footer.schema.addAll(
                    1, Collections.nCopies(50_000, new SchemaElement("g").setNum_children(1)))),
        Kind.UNSUPPORTED,
        "nested");
    // An unknown field of structs within structs, which Thrift must pass over.
    byte[] nested = new byte[200_000];
    Arrays.fill(nested, (byte) 0xFC);
    ByteBuffer.wrap(nested, nested.length - 8, 8)
        .put(ints(nested.length - 12))
        .put("PAR1".getBytes(UTF_8));
    assertRefused(nested, Kind.CORRUPT_DATA, "footer");
  }

  @Test
  void randomDamageGivesRowsOrACleanError() throws IOException {
    Random random = new Random(1);
    for (byte[] seed : ParquetFuzzer.seeds()) {
      for (int round = 0; round < 400; round++) {
        byte[] damaged = Damage.of(seed, random);
        assertThatCode(() -> ParquetFuzzer.fuzzerTestOneInput(damaged)).doesNotThrowAnyException();
      }
    }
  }

  private static void assertRefused(byte[] damaged, Kind kind, String cause) {
    assertThatThrownBy(() -> table("v INT").rows(damaged))
        .isInstanceOfSatisfying(SluiceException.class, e -> assertThat(e.kind()).isEqualTo(kind))
        .hasMessageContainingAll("/warehouse/t/part-0", cause);
  }

  /** A terabyte that ends by stating a footer of a gigabyte, or that fails to be read. */
  private record Endless(IOException failure) implements DataFile {
    @Override
    public String location() {
      return "endless";
    }

    @Override
    public long length() {
      return 1L << 40;
    }

    @Override
    public boolean isRemote() {
      return false;
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) throws IOException {
      if (failure != null) {
        throw failure;
      }
      ByteBuffer.wrap(into, offset + length - 8, 8).put(ints(1 << 30)).put("PAR1".getBytes(UTF_8));
    }

    @Override
    public void close() {}
  }
}
