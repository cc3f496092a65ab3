package dev.sluice.sql.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.write.Writer;
import dev.sluice.sql.testing.SqlFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritersTest {
  private static final LoadedBatch QUARTER =
      new LoadedBatch(Writers.ROWS_PER_WRITER / 4, List.of());

  private final List<Counting> opened = new ArrayList<>();
  private int failing = -1;
  private final Writers writers =
      new Writers(
          () -> {
            opened.add(new Counting(opened.size() == failing));
            return opened.get(opened.size() - 1);
          });

  @ParameterizedTest
  @CsvSource({"0, 8, 0", "4, 8, 1", "5, 8, 2", "12, 8, 2", "13, 8, 3", "400, 8, 8", "400, 1, 1"})
  void writersOpenAsRowsArriveAndShareEveryBatch(int batches, int most, int expected)
      throws IOException {
    for (int i = 0; i < batches; i++) {
      writers.append(QUARTER, most);
    }
    List<byte[]> fragments = writers.finish();

    assertThat(opened).hasSize(expected).allMatch(writer -> writer.closed == 1);
    assertThat(fragments.stream().mapToInt(fragment -> fragment.length).sum()).isEqualTo(batches);
  }

  @Test
  void failureOfOneWriterFailsTheWriteAndAllClose() throws IOException {
    failing = 1;
    assertThatThrownBy(
            () -> {
              for (int i = 0; i < 8; i++) {
                writers.append(QUARTER, 2);
              }
              writers.finish();
            })
        .hasMessageContaining("disk is full");
    writers.close();

    assertThat(opened).hasSize(2).allMatch(writer -> writer.closed == 1);
  }

  @Test
  void largeWriteMakesAFileACoreUnlessItIsOrdered(@TempDir Path directory) {
    String rows = " STORED AS PARQUET AS SELECT number FROM numbers(2000000)";
    try (SqlFixture sql = SqlFixture.in(directory)) {
      sql.execute(
          "CREATE SCHEMA hive.s",
          "USE hive.s",
          "SET exec_mem_limit = 1GB",
          "CREATE TABLE mixed" + rows,
          "CREATE TABLE sorted" + rows + " ORDER BY 1 DESC");

      assertThat(sql.value("SELECT count(*), sum(number) FROM mixed"))
          .isEqualTo("2000000|1999999000000");
      assertThat(sql.counter("SELECT max(number) FROM mixed", "FilesListed"))
          .isEqualTo(Math.min(2, Runtime.getRuntime().availableProcessors()));
      assertThat(sql.counter("SELECT max(number) FROM sorted", "FilesListed")).isOne();
    }
  }

  /** Its fragment has a byte for each batch. */
  private static final class Counting implements Writer {
    private final boolean fails;
    private int batches;
    private int closed;

    Counting(boolean fails) {
      this.fails = fails;
    }

    @Override
    public void append(LoadedBatch batch) throws IOException {
      if (fails) {
        throw new IOException("The disk is full");
      }
      batches++;
    }

    @Override
    public byte[] finish() {
      return new byte[batches];
    }

    @Override
    public void close() {
      closed++;
    }
  }
}
