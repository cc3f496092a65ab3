package dev.sluice.hive.format.text;

import static dev.sluice.hive.format.FileFormat.Kind.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.MemoryFile;
import dev.sluice.hive.format.RandomRows;
import dev.sluice.hive.format.Reading;
import io.airlift.compress.bzip2.BZip2HadoopStreams;
import io.airlift.compress.deflate.JdkDeflateHadoopStreams;
import io.airlift.compress.gzip.JdkGzipHadoopStreams;
import io.airlift.compress.hadoop.HadoopStreams;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoHadoopStreams;
import io.airlift.compress.lzo.LzopHadoopStreams;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.io.compress.bzip2.CBZip2OutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which lines a split has: line breaks, headers, footers, encodings and compression. */
class TextLinesTest {
  private static final FileFormat PLAIN = Reading.format(TEXT);

  @Test
  void everyLineBelongsToOneSplitOfAnySize() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 400; round++) {
      String text =
          random
              .ints(random.nextInt(30), 0, 6)
              .mapToObj(List.of("\n", "\r\n", "\r", "a", "bcd", "é")::get)
              .collect(Collectors.joining());
      int header = random.nextInt(3);
      int footer = random.nextInt(3);
      List<String> lines = text.lines().map(line -> "[" + line + "]").toList();
      List<String> expected =
          lines.size() < header + footer ? List.of() : lines.subList(header, lines.size() - footer);
      byte[] file = ((round % 2 == 0 ? "\uFEFF" : "") + text).getBytes(UTF_8);
      FileFormat format =
          Reading.format(
              TEXT, "skip.header.line.count", "" + header, "skip.footer.line.count", "" + footer);
      for (int size : new int[] {1, 2, 3, 7, 1000}) {
        assertThat(new Reading(format, "s STRING").inSplitsOf(size).lines(file))
            .as("%s in splits of %d", HexFormat.of().formatHex(file), size)
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void linesMayBeLongerThanABlockAndFootersThanABatch() throws IOException {
    List<String> lines =
        IntStream.range(0, 9000)
            .mapToObj(i -> i % 4000 == 1 ? "x".repeat(700_000) : "line " + i)
            .toList();
    byte[] file = String.join("\r\n", lines).getBytes(UTF_8);
    Reading reading =
        new Reading(
                Reading.format(
                    TEXT, "skip.header.line.count", "2500", "skip.footer.line.count", "2500"),
                "s STRING")
            .inSplitsOf(300_000);
    assertThat(
            reading
                .rows(new MemoryFile("f", file, true))
                .equals(lines.subList(2500, 6500).stream().map(List::of).toList()))
        .isTrue();
  }

  @Test
  void aLinePastTheLimitIsRefused() {
    assertThatThrownBy(
            () -> new Reading(PLAIN, "s STRING").rows(new byte[Lines.MAX_LINE_BYTES + (1 << 20)]))
        .hasMessageContainingAll("part-0", "a line", "64 MB");
  }

  @Test
  void compressionIsKnownByTheName() throws IOException {
    byte[] text = numbers(0, 50_000);
    for (HadoopStreams codec :
        List.of(
            new JdkGzipHadoopStreams(),
            new JdkDeflateHadoopStreams(),
            new BZip2HadoopStreams(),
            new SnappyHadoopStreams(),
            new Lz4HadoopStreams(),
            new LzoHadoopStreams(),
            new LzopHadoopStreams())) {
      ByteArrayOutputStream file = new ByteArrayOutputStream();
      try (OutputStream out = codec.createOutputStream(file)) {
        out.write(text);
      }
      assertWholeOrRefused("f" + codec.getDefaultFileExtension(), file.toByteArray(), 50_000);
    }
    assertWholeOrRefused("f.zst", Zstd.compress(text), 50_000);
  }

  @Test
  void aGzipFileIsReadThroughAllItsMembers() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (int member = 0; member < 300; member++) {
      try (OutputStream out = new java.util.zip.GZIPOutputStream(file)) {
        out.write(numbers(member * 200, member * 200 + 200));
      }
    }
    assertThat(PLAIN.isSplittable("f.gz")).isFalse();
    assertWholeOrRefused("f.gz", file.toByteArray(), 60_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {1500, 20_000, 1_000_000})
  void bzip2SplitsAtItsBlocks(int splitSize) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (int stream = 0; stream < 2; stream++) {
      file.write("BZ".getBytes(UTF_8));
      try (OutputStream out = new CBZip2OutputStream(file, 1)) {
        out.write(numbers(stream * 45_000, stream * 45_000 + 45_000));
      }
    }
    assertThat(PLAIN.isSplittable("f.bz2")).isTrue();
    assertThat(
            new Reading(PLAIN, "n INT")
                .named("f.bz2")
                .inSplitsOf(splitSize)
                .rows(file.toByteArray())
                .equals(LongStream.range(0, 90_000).mapToObj(List::of).toList()))
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16", "x-UTF-16LE-BOM"})
  void aDeclaredEncodingIsDecoded(String encoding) throws IOException {
    Reading reading =
        new Reading(Reading.format(TEXT, "serialization.encoding", encoding), "s STRING")
            .inSplitsOf(3);
    assertThat(reading.lines("café\r\n€5\r\n".getBytes(Charset.forName(encoding))))
        .containsExactly("[café]", "[€5]");
  }

  @Test
  void filesThatAreNotUtf8TextAreNamedForWhatTheyAre() throws IOException {
    assertThatThrownBy(
            () -> new Reading(PLAIN, "s STRING").rows("a".getBytes(StandardCharsets.UTF_16)))
        .hasMessageContainingAll("part-0", "serialization.encoding");
    assertThatThrownBy(() -> new Reading(PLAIN, "s STRING").rows(Zstd.compress(numbers(0, 5))))
        .hasMessageContaining(".zst");
    assertThatThrownBy(
            () ->
                new Reading(PLAIN, "s STRING")
                    .rows(new RandomRows("s STRING", 1, 1).write(FileFormat.storedAs("parquet"))))
        .hasMessageContaining("STORED AS PARQUET");
  }

  @ParameterizedTest
  @CsvSource({
    "skip.header.line.count, one",
    "skip.footer.line.count, -1",
    "serialization.encoding, klingon",
    "line.delim, |",
    "timestamp.formats, bbb"
  })
  void anInvalidPropertyIsNamed(String property, String value) {
    assertThatThrownBy(
            () ->
                new Reading(Reading.format(TEXT, property, value), "s STRING").rows(numbers(0, 1)))
        .hasMessageContainingAll(property, value);
  }

  @Test
  void aWarningFromTheMiddleOfABzip2FileNamesAPlaceInThatFile() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write("BZ".getBytes(UTF_8));
    try (OutputStream out = new CBZip2OutputStream(file, 1)) {
      out.write(numbers(0, 60_000));
      out.write("oops".getBytes(UTF_8));
    }
    Reading reading = new Reading(PLAIN, "n INT").named("f.bz2").inSplitsOf(file.size() / 2 + 1);
    reading.rows(file.toByteArray());
    assertThat(reading.context.warnings)
        .singleElement()
        .asString()
        .contains("compressed blocks after byte " + (file.size() / 2 + 1) + ",", "'oops'");
  }

  private static void assertWholeOrRefused(String name, byte[] file, int rows) throws IOException {
    assertThat(new Reading(PLAIN, "n INT").named(name).inSplitsOf(40_000).lines(file))
        .as(name)
        .hasSize(rows)
        .endsWith("[" + (rows - 1) + "]");
    assertThatThrownBy(
            () ->
                new Reading(PLAIN, "n INT").named(name).rows(Arrays.copyOf(file, file.length - 20)),
            name)
        .hasMessageContainingAll(name, "damaged");
  }

  private static byte[] numbers(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> i + "\r\n")
        .collect(Collectors.joining())
        .getBytes(UTF_8);
  }
}
