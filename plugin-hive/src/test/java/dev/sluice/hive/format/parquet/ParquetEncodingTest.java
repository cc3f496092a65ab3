package dev.sluice.hive.format.parquet;

import static dev.sluice.hive.format.parquet.ParquetFiles.ints;
import static dev.sluice.hive.format.parquet.ParquetFiles.ofPages;
import static dev.sluice.hive.format.parquet.ParquetFiles.page;
import static dev.sluice.hive.format.parquet.ParquetFiles.table;
import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;
import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.hive.format.MemoryFile;
import dev.sluice.hive.format.Reading;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.scan.Scanner;
import io.airlift.compress.hadoop.HadoopStreams;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoHadoopStreams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xerial.snappy.Snappy;

/** Encodings and codecs, in files from parquet-java and in pages laid out as other writers do. */
class ParquetEncodingTest {
  static final String FIELDS =
      "optional boolean b; optional int32 i; required int64 l; optional float f; optional double d;"
          + " optional binary s (STRING); optional fixed_len_byte_array(3) x; repeated int32 r;";
  static final String COLUMNS =
      "b BOOLEAN, i INT, l BIGINT, f FLOAT, d DOUBLE, s STRING, x BINARY, r ARRAY<INT>";

  /** Writes a file, and adds its rows to {@code expected}. */
  static byte[] sample(
      int rows,
      WriterVersion version,
      String encoding,
      CompressionCodecName codec,
      List<Object> expected)
      throws IOException {
    Random random = new Random(rows);
    return ParquetFiles.write(
        FIELDS,
        rows,
        (group, row) ->
            expected.add(
                fill(
                    group,
                    row < rows / 4 ? random.nextInt(9) : random.nextLong() >> random.nextInt(64),
                    row,
                    random)),
        builder -> {
          List.of("i", "l", "f", "d", "x")
              .forEach(
                  column -> builder.withByteStreamSplitEncoding(column, encoding.equals("split")));
          return builder
              .withWriterVersion(version)
              .withDictionaryEncoding(encoding.equals("dictionary"))
              .withDictionaryPageSize(2048)
              .withPageRowCountLimit(Math.max(10, rows / 29))
              .withCompressionCodec(codec)
              .withPageWriteChecksumEnabled(rows > 1000);
        });
  }

  @ParameterizedTest
  @CsvSource({
    "PARQUET_1_0, plain",
    "PARQUET_1_0, dictionary",
    "PARQUET_1_0, split",
    "PARQUET_2_0, delta",
    "PARQUET_2_0, dictionary",
    "PARQUET_2_0, split"
  })
  void everyEncodingGivesAnySelectionOfRows(WriterVersion version, String encoding)
      throws IOException {
    List<Object> expected = new ArrayList<>();
    byte[] file =
        sample(
            20_000,
            version,
            encoding,
            version == WriterVersion.PARQUET_1_0
                ? CompressionCodecName.UNCOMPRESSED
                : CompressionCodecName.SNAPPY,
            expected);
    assertThat(table(COLUMNS).rows(file)).isEqualTo(expected);
    for (int seed = 0; seed < 12; seed++) {
      table(COLUMNS).checkRandomSelections(file, expected, seed);
    }
  }

  @Test
  void idsOfEveryWidthDecode() throws IOException {
    for (int width = 0; width <= 17; width++) {
      int distinct = 1 << width;
      int rows = Math.max(5000, 2 * distinct);
      IntUnaryOperator value = row -> (int) (row * 7919L % distinct);
      byte[] file =
          ParquetFiles.write(
              "required int64 v;",
              rows,
              (group, row) -> group.add("v", (long) value.applyAsInt(row)),
              builder ->
                  builder
                      .withPageRowCountLimit(rows)
                      .withPageSize(1 << 24)
                      .withDictionaryPageSize(1 << 24));
      table("v BIGINT")
          .checkRandomSelections(
              file,
              IntStream.range(0, rows)
                  .mapToObj(row -> List.of((long) value.applyAsInt(row)))
                  .toList(),
              width);
    }
  }

  @Test
  void stringsKeepOneDictionaryForAChunk() throws IOException {
    byte[] file =
        ParquetFiles.write(
            "optional binary s (STRING);", 10_000, (group, row) -> group.add("s", "v" + row % 5));
    try (Scanner scanner = table("s STRING").open(new MemoryFile("f", file, false))) {
      Vector first =
          ((DictionaryVector) scanner.next().orElseThrow().load(0, Selection.prefix(10)))
              .dictionary();
      assertThat(
              ((DictionaryVector) scanner.next().orElseThrow().load(0, Selection.prefix(10)))
                  .dictionary())
          .isSameAs(first);
      assertThat(first.size()).isEqualTo(5);
    }
  }

  @Test
  void pagesOfOnlyNullsCountTheirRows() throws IOException {
    byte[] nulls = {2, 0, 0, 0, 6, 0};
    byte[] file =
        ofPages(
            INT32,
            OPTIONAL,
            CompressionCodec.UNCOMPRESSED,
            page(3, Encoding.RLE_DICTIONARY, Encoding.RLE, 6, nulls),
            page(1, Encoding.PLAIN, Encoding.RLE, 10, new byte[] {2, 0, 0, 0, 2, 1, 7, 0, 0, 0}));
    assertThat(table("v INT").lines(file)).containsExactly("[null]", "[null]", "[null]", "[7]");
  }

  @Test
  void levelsInTheDeprecatedPackingStartAtTheHighBit() throws IOException {
    byte[] body = ByteBuffer.allocate(9).put((byte) 0b1001_0000).put(ints(5, 6)).array();
    byte[] file =
        ofPages(
            INT32,
            OPTIONAL,
            CompressionCodec.UNCOMPRESSED,
            page(5, Encoding.PLAIN, Encoding.BIT_PACKED, 9, body));
    assertThat(table("v INT").lines(file))
        .containsExactly("[5]", "[null]", "[null]", "[6]", "[null]");
  }

  @Test
  void anOldWritersPrefixMayComeFromThePageBefore() throws IOException {
    // Each page is one prefix length, one suffix length, and the suffix.
    byte[] first = {-128, 1, 4, 1, 0, -128, 1, 4, 1, 6, 'a', 'b', 'c'};
    byte[] second = {-128, 1, 4, 1, 4, -128, 1, 4, 1, 2, 'x'};
    byte[] file =
        ParquetFiles.edit(
            ofPages(
                BYTE_ARRAY,
                REQUIRED,
                CompressionCodec.UNCOMPRESSED,
                page(1, Encoding.DELTA_BYTE_ARRAY, Encoding.RLE, first.length, first),
                page(1, Encoding.DELTA_BYTE_ARRAY, Encoding.RLE, second.length, second)),
            footer -> footer.setCreated_by("parquet-mr version 1.6.0 (build abc)"));
    try (Scanner scanner = table("v STRING").open(new MemoryFile("f", file, false))) {
      assertThat(scanner.next().orElseThrow().load(0, Selection.of(new int[] {1}, 1)).get(0))
          .isEqualTo("abx");
    }
  }

  @Test
  void aVersion2PageMayBeCompressedThoughItSaysItIsNot() throws IOException {
    byte[] body = Snappy.compress(new byte[400]);
    PageHeader header =
        new PageHeader(PageType.DATA_PAGE_V2, 400, body.length)
            .setData_page_header_v2(
                new DataPageHeaderV2(100, 0, 100, Encoding.PLAIN, 0, 0).setIs_compressed(false));
    byte[] file =
        ParquetFiles.edit(
            ofPages(INT32, REQUIRED, CompressionCodec.SNAPPY, new ParquetFiles.Page(header, body)),
            footer -> {
              footer.row_groups.get(0).num_rows = 100;
              ParquetFiles.firstChunk(footer).num_values = 100;
            });
    assertThat(table("v INT").lines(file)).hasSize(100).containsOnly("[0]");
  }

  @Test
  void aChunkMayBeLongerThanAnOldWriterSays() throws IOException {
    byte[] file =
        ParquetFiles.write("required int32 v;", 50, (group, row) -> group.add("v", row % 2));
    assertThat(
            table("v INT")
                .rows(
                    ParquetFiles.edit(
                        file,
                        footer -> ParquetFiles.firstChunk(footer).total_compressed_size -= 15)))
        .hasSize(50);
  }

  @Test
  void bothFramingsOfLz4AndLzoAndConcatenatedGzipDecompress() throws IOException {
    byte[] plain = ints(IntStream.range(0, 3000).map(i -> i / 9).toArray());
    byte[] block = new byte[2 * plain.length];
    int length = new Lz4Compressor().compress(plain, 0, plain.length, block, 0, block.length);
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    for (int from = 0; from < plain.length; from += 6000) {
      try (OutputStream member = new GZIPOutputStream(members)) {
        member.write(plain, from, 6000);
      }
    }
    for (Map.Entry<CompressionCodec, byte[]> stored :
        List.of(
            Map.entry(CompressionCodec.LZ4, Arrays.copyOf(block, length)),
            Map.entry(CompressionCodec.LZ4, framed(new Lz4HadoopStreams(4096), plain)),
            Map.entry(CompressionCodec.LZO, framed(new LzoHadoopStreams(4096), plain)),
            Map.entry(CompressionCodec.GZIP, members.toByteArray()))) {
      byte[] file =
          ofPages(
              INT32,
              REQUIRED,
              stored.getKey(),
              page(3000, Encoding.PLAIN, Encoding.RLE, plain.length, stored.getValue()));
      assertThat(table("v INT").lines(file)).hasSize(3000).startsWith("[0]").endsWith("[333]");
    }
  }

  private static byte[] framed(HadoopStreams codec, byte[] plain) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = codec.createOutputStream(bytes)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }

  private static List<Object> fill(Group group, long bits, int row, Random random) {
    List<Long> repeated =
        LongStream.range(0, random.nextInt(4)).map(i -> (int) (bits + i)).boxed().toList();
    repeated.forEach(item -> group.add("r", item.intValue()));
    group.add("l", bits);
    // Long stretches without NULLs alternate with mixed ones and with ones of nothing else.
    if ((row / 1500) % 4 == 3 || ((row / 1500) % 4 != 1 && random.nextInt(3) == 0)) {
      return Arrays.asList(null, null, bits, null, null, null, null, repeated);
    }
    byte[] fixed = {1, (byte) (bits >> 8), (byte) bits};
    group
        .append("b", bits % 3 == 0)
        .append("i", (int) bits)
        .append("f", bits / 3f)
        .append("d", bits / 3.0)
        .append("s", "text" + bits)
        .append("x", Binary.fromConstantByteArray(fixed));
    return List.of(
        bits % 3 == 0,
        (long) (int) bits,
        bits,
        (double) (bits / 3f),
        bits / 3.0,
        "text" + bits,
        Reading.plain(fixed),
        repeated);
  }
}
