package dev.sluice.hive.format.orc;

import static dev.sluice.hive.format.FileFormat.Kind.ORC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.FileSchemas;
import dev.sluice.hive.format.MemoryFile;
import dev.sluice.hive.format.RandomRows;
import dev.sluice.hive.format.Reading;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that Sluice writes, read by Sluice. */
class OrcRoundTripTest {
  private static final String COLUMNS =
      RandomRows.SCALARS + ", instant TIMESTAMP WITH LOCAL TIME ZONE, " + RandomRows.NESTED;
  private static final RandomRows ROWS = new RandomRows(COLUMNS, 12_000, 2);
  private static final List<Object> EXPECTED = ROWS.expected();
  private static final FileFormat FORMAT =
      Reading.format(ORC, "orc.stripe.row.count", "5000", "orc.row.index.stride", "1000");

  @ParameterizedTest
  @ValueSource(strings = {"NONE", "zlib", "SNAPPY", "ZSTD", "LZ4", "LZO"})
  void everyTypeComesBackUnderEveryCodec(String codec) throws IOException {
    byte[] file = ROWS.write(Reading.format(ORC, "orc.compress", codec));
    new Reading(FORMAT, COLUMNS).checkRandomSelections(file, EXPECTED, codec.hashCode());
  }

  @Test
  void everyStripeBelongsToOneSplit() throws IOException {
    assertThat(new Reading(FORMAT, COLUMNS).inSplitsOf(9_000).rows(ROWS.write(FORMAT)))
        .isEqualTo(EXPECTED);
  }

  @Test
  void columnsSeekByTheRowIndex() throws IOException {
    Reading reading = new Reading(FORMAT, COLUMNS);
    reading.where(
        new Or(List.of(new IsNull(reading.column("l")), new Not(new IsNull(reading.column("l"))))));
    for (int seed = 0; seed < 3; seed++) {
      reading.checkRandomSelections(ROWS.write(FORMAT), EXPECTED, seed);
    }
  }

  @Test
  void aFileDescribesItsColumnsAndRows() throws IOException {
    MemoryFile file = new MemoryFile("f", ROWS.write(FORMAT), false);
    assertThat(FileSchemas.columns(FORMAT, file)).isEqualTo(Reading.columns(COLUMNS));
    assertThat(FileSchemas.rowCount(FORMAT, file)).isEqualTo(12_000);
  }

  @Test
  void aFileOfNoRowsIsValid() throws IOException {
    assertThat(new Reading(FORMAT, COLUMNS).rows(new RandomRows(COLUMNS, 0, 1).write(FORMAT)))
        .isEmpty();
  }

  @Test
  void aTimeThatWouldReadBackWrongIsRefused() throws IOException {
    List<Column> columns = Reading.columns("at TIMESTAMP");
    assertThatThrownBy(
            () ->
                RandomRows.write(
                    FORMAT,
                    columns,
                    List.of(List.of(LocalDateTime.parse("1969-12-31T23:59:59.001")))))
        .hasMessageContainingAll("1969-12-31 23:59:59.001", "column at");
    byte[] file =
        RandomRows.write(
            FORMAT,
            columns,
            List.of(
                List.of(LocalDateTime.parse("1969-12-31T23:59:59.000999")),
                List.of(LocalDateTime.parse("1969-12-31T23:59:58.5"))));
    assertThat(new Reading(FORMAT, "at TIMESTAMP").lines(file))
        .containsExactly("[1969-12-31T23:59:59.000999]", "[1969-12-31T23:59:58.500]");
  }

  @Test
  void anInvalidPropertyIsNamed() {
    assertThatThrownBy(() -> ROWS.write(Reading.format(ORC, "orc.compress", "rar")))
        .isInstanceOf(SluiceException.class)
        .hasMessageContaining("orc.compress=rar");
  }
}
