package dev.sluice.hive.format.orc;

import static dev.sluice.hive.format.FileFormat.Kind.ORC;
import static dev.sluice.hive.format.FileFormat.Kind.ORC_ACID;
import static dev.sluice.spi.predicate.Comparison.Operator.EQUAL;
import static dev.sluice.spi.predicate.Comparison.Operator.GREATER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.hive.format.Damage;
import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.MemoryFile;
import dev.sluice.hive.format.RandomPredicates;
import dev.sluice.hive.format.RandomRows;
import dev.sluice.hive.format.Reading;
import dev.sluice.hive.format.RowColumns;
import dev.sluice.hive.format.read.FormatCounters;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrcReaderTest {
  private static final FileFormat FORMAT = Reading.format(ORC);
  private static final String EVENT =
      "operation INT, originalTransaction BIGINT, bucket INT, rowId BIGINT, currentTransaction BIGINT, row STRUCT<a:INT, b:STRING>";

  @Test
  void columnsMatchByNameInAnyCase() throws IOException {
    byte[] file =
        write(
            "Name STRING, UserId INT, s STRUCT<A:INT, B:FLOAT>",
            List.of("a", 7L, List.of(1L, 1.5)));
    assertThat(
            new Reading(FORMAT, "userid BIGINT, added INT, name STRING, s STRUCT<b:DOUBLE, c:INT>")
                .where("userid", EQUAL, 7L)
                .lines(file))
        .containsExactly("[7, null, a, [1.5, null]]");
    assertThat(
            new Reading(
                    Reading.format(ORC, "orc.force.positional.evolution", "true"),
                    "x STRING, y INT")
                .lines(file))
        .containsExactly("[a, 7]");
  }

  @Test
  void placeholderNamesMatchByPosition() throws IOException {
    Reading reading = new Reading(FORMAT, "id INT, label STRING, added INT");
    reading.select(List.of(reading.column("added"), reading.column("label")));
    assertThat(reading.lines(write("_col0 INT, _col1 STRING", List.of(1L, "a"))))
        .containsExactly("[null, a]");
  }

  @Test
  void whatCannotConvertNamesFileAndColumn() throws IOException {
    byte[] file = write("v BIGINT, d DECIMAL(30,3)", List.of(1L << 40, new BigDecimal("99.995")));
    assertThatThrownBy(() -> new Reading(FORMAT, "v INT").rows(file))
        .hasMessageContainingAll("part-0", "column v", "1099511627776");
    assertThatThrownBy(() -> new Reading(FORMAT, "d DECIMAL(4,2)").rows(file))
        .hasMessageContainingAll("part-0", "column d", "99.995");
    assertThatThrownBy(() -> new Reading(FORMAT, "v ARRAY<INT>").rows(file))
        .hasMessageContainingAll("part-0", "column v");
  }

  @Test
  void eachDecimalHasItsOwnScale() throws IOException {
    byte[] file =
        writeDirectly(
            "decimal(38,10)",
            2,
            vector -> {
              ((DecimalColumnVector) vector).vector[0].set(HiveDecimal.create("-1000.5"));
              ((DecimalColumnVector) vector).vector[1].set(HiveDecimal.create("-0.000005"));
            });
    assertThat(new Reading(FORMAT, "v DECIMAL(10,5)").lines(file))
        .containsExactly("[-1000.50000]", "[-0.00001]");
  }

  @Test
  void daysBefore1582AreJulianUnlessTheFileSaysOtherwise() throws IOException {
    byte[] file =
        writeDirectly(
            "date",
            1,
            vector ->
                ((LongColumnVector) vector).vector[0] = LocalDate.of(1582, 10, 14).toEpochDay());
    assertThat(
            new Reading(FORMAT, "v DATE").where("v", EQUAL, LocalDate.of(1582, 10, 4)).lines(file))
        .containsExactly("[1582-10-04]");
  }

  @Test
  void aTimestampIsTheWritersWallClock() throws IOException {
    TimeZone own = TimeZone.getDefault();
    byte[] file;
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
      file =
          writeDirectly(
              "timestamp",
              2,
              vector -> {
                ((TimestampColumnVector) vector).set(0, Timestamp.valueOf("2020-01-01 00:00:00.5"));
                ((TimestampColumnVector) vector).set(1, Timestamp.valueOf("2020-07-01 00:00:00"));
              });
    } finally {
      TimeZone.setDefault(own);
    }
    assertThat(new Reading(FORMAT, "v TIMESTAMP").lines(file))
        .containsExactly("[2020-01-01T00:00:00.500]", "[2020-07-01T00:00]");
  }

  @Test
  void aNegativeFractionCountsBackFromItsSecond() {
    TimestampColumnVector read = new TimestampColumnVector(1);
    read.time[0] = -5_400;
    read.nanos[0] = -400_001_000;
    assertThat(
            new OrcBinding("v", Type.TIMESTAMP, TypeDescription.createTimestamp(), false)
                .convert(read, 1)
                .get(0))
        .isEqualTo(LocalDateTime.parse("1969-12-31T23:59:54.599999"));
  }

  @Test
  void stripesAndRowGroupsAreSkippedAndPositionsStayTrue() throws IOException {
    FileFormat format =
        Reading.format(
            ORC,
            "orc.stripe.row.count",
            "6000",
            "orc.rows.between.memory.checks",
            "1000",
            "orc.row.index.stride",
            "1000",
            "orc.bloom.filter.columns",
            "code",
            "orc.bloom.filter.fpp",
            "0.00001");
    byte[] file =
        RandomRows.write(
            format,
            Reading.columns("id INT, code STRING"),
            IntStream.range(0, 18_000)
                .mapToObj(row -> List.of(row, "c" + row * 7919 % 18_000))
                .toList());
    for (String column : List.of("id", "code")) {
      Reading reading = new Reading(FORMAT, "id INT, code STRING");
      reading
          .select(List.of(reading.column("id"), reading.column("code"), RowColumns.POSITION))
          .where(column, EQUAL, column.equals("id") ? 8500L : "c9500");
      assertThat(reading.inSplitsOf(5000).lines(file)).containsExactly("[8500, c9500, 8500]");
      assertThat(reading.context.counter(FormatCounters.ROW_GROUPS_SKIPPED)).isEqualTo(2);
      assertThat(reading.context.counter(FormatCounters.ROWS_PAGE_INDEX_FILTERED)).isEqualTo(5000);
    }
  }

  @Test
  void skippingNeverChangesAnAnswer() throws IOException {
    String columns = RandomRows.SCALARS + ", a ARRAY<STRING>";
    byte[] file =
        new RandomRows(columns, 3500, 5)
            .write(
                Reading.format(
                    ORC,
                    "orc.row.index.stride",
                    "1000",
                    "orc.bloom.filter.columns",
                    "t,i,l,small,name,code,day"));
    RandomPredicates.check(() -> new Reading(FORMAT, columns), file, 60);
  }

  @Test
  void statisticsFollowSluicesOrderOfValues() throws IOException {
    byte[] file = write("d DOUBLE, s STRING", List.of(1.0, "\uFF21"), List.of(Double.NaN, "😀"));
    assertThat(
            new Reading(FORMAT, "d DOUBLE, s STRING")
                .where("d", GREATER, 5.0)
                .where("s", GREATER, "\uFF21")
                .rows(file))
        .hasSize(1);
  }

  @Test
  void anEventsColumnsAndItsRowsAreReadSideBySide() throws IOException {
    byte[] file = write(EVENT, List.of(0L, 5L, 1L, 9L, 6L, List.of(1L, "x")));
    Reading reading = new Reading(Reading.format(ORC_ACID), "a INT, b STRING");
    reading.select(
        Stream.concat(Stream.of(reading.column("b")), RowColumns.EVENT.stream()).toList());
    assertThat(reading.lines(file)).containsExactly("[x, 0, 5, 1, 9, 6]");
    assertThatThrownBy(() -> new Reading(FORMAT, "a INT").rows(file))
        .hasMessageContaining("transactional");
  }

  @Test
  void deletionsAmongRowsAreRefused() throws IOException {
    byte[] file =
        write(
            EVENT,
            Arrays.asList(2L, 5L, 1L, 9L, 6L, null),
            List.of(0L, 6L, 1L, 0L, 6L, List.of(1L, "x")));
    assertThatThrownBy(() -> new Reading(Reading.format(ORC_ACID), "a INT").rows(file))
        .hasMessageContaining("major compaction");
    assertThat(
            new Reading(Reading.format(ORC_ACID), "a INT")
                .select(List.of(RowColumns.OPERATION))
                .lines(file))
        .containsExactly("[2]", "[0]");
  }

  @Test
  void aRemoteStripeComesInFewRequests() throws IOException {
    RandomRows rows = new RandomRows(RandomRows.SCALARS, 30_000, 1);
    MemoryFile remote =
        new MemoryFile("f", rows.write(Reading.format(ORC, "orc.compress", "NONE")), true);
    assertThat(remote.length()).isGreaterThan(1 << 20);
    new Reading(FORMAT, RandomRows.SCALARS).rows(remote);
    assertThat(remote.reads).isEqualTo(2);
  }

  @Test
  void aTruncatedFileIsNamed() throws IOException {
    byte[] file = new RandomRows("i INT", 100, 1).write(FORMAT);
    for (int length = 1; length < file.length; length++) {
      byte[] truncated = Arrays.copyOf(file, length);
      assertThatThrownBy(() -> new Reading(FORMAT, "i INT").rows(truncated))
          .isInstanceOf(SluiceException.class)
          .hasMessageContaining("part-0");
    }
  }

  @Test
  void randomDamageGivesRowsOrACleanError() throws IOException {
    String columns = RandomRows.SCALARS + ", " + RandomRows.NESTED;
    byte[] file = new RandomRows(columns, 30, 1).write(Reading.format(ORC, "orc.compress", "NONE"));
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < 1500; round++) {
      refused += Damage.read(FORMAT, Reading.columns(columns), Damage.of(file, random), 4) ? 1 : 0;
    }
    assertThat(refused).isBetween(100, 1400);
  }

  @ParameterizedTest
  @CsvSource({"100, 1", "1, 50000"})
  void decompressedBlocksAndValuesCountAgainstTheMemoryLimit(int columnCount, int length)
      throws IOException {
    String columns =
        IntStream.range(0, columnCount)
            .mapToObj(i -> "c" + i + " STRING")
            .collect(Collectors.joining(","));
    byte[] file =
        RandomRows.write(
            FORMAT,
            Reading.columns(columns),
            IntStream.range(0, 200)
                .mapToObj(row -> Collections.nCopies(columnCount, row + "x".repeat(length)))
                .toList());
    assertThat(file.length).isLessThan(1 << 20);
    Reading reading = new Reading(FORMAT, columns);
    assertThat(reading.rows(file)).hasSize(200);

    reading.context.memoryLimit = 4 << 20;
    assertThatThrownBy(() -> reading.rows(file)).hasMessage("ORC reader is out of memory");
  }

  @Test
  void aHugeFooterIsRefusedBeforeItIsRead() throws IOException {
    byte[] script =
        OrcProto.PostScript.newBuilder()
            .setMagic("ORC")
            .setFooterLength(129 << 20)
            .build()
            .toByteArray();
    byte[] file = new byte[130 << 20];
    System.arraycopy(script, 0, file, file.length - 1 - script.length, script.length);
    file[file.length - 1] = (byte) script.length;
    MemoryFile huge = new MemoryFile("f", file, false);
    assertThatThrownBy(() -> new Reading(FORMAT, "v INT").rows(huge))
        .hasMessageContainingAll("its footer", "128 MB");
    assertThat(huge.reads).isOne();
  }

  @Test
  void deepNestingIsRefused() throws IOException {
    byte[] file = writeDirectly("struct<f:".repeat(201) + "int" + ">".repeat(201), 0, vector -> {});
    assertThatThrownBy(() -> new Reading(FORMAT, "v INT").rows(file))
        .hasMessageContainingAll("part-0", "nested more than 200 deep");
  }

  private static byte[] write(String columns, List<?>... rows) throws IOException {
    return RandomRows.write(FORMAT, Reading.columns(columns), List.of(rows));
  }

  /**
   * One column, named v, written with the library's defaults: the JVM's zone and the Julian
   * calendar.
   */
  private static byte[] writeDirectly(String type, int rows, Consumer<ColumnVector> filler)
      throws IOException {
    TypeDescription schema = TypeDescription.fromString("struct<v:" + type + ">");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(new Configuration(false)).setSchema(schema);
    options.physicalWriter(
        new PhysicalFsWriter(
            new FSDataOutputStream(out, null), options, new WriterEncryptionVariant[0]));
    try (WriterImpl writer =
        new WriterImpl(null, new org.apache.hadoop.fs.Path("test.orc"), options)) {
      VectorizedRowBatch batch = schema.createRowBatch();
      filler.accept(batch.cols[0]);
      batch.size = rows;
      writer.addRowBatch(batch);
    }
    return out.toByteArray();
  }
}
