package dev.sluice.hive.format.parquet;

import static dev.sluice.hive.format.parquet.ParquetFiles.noted;
import static dev.sluice.hive.format.parquet.ParquetFiles.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.predicate.Comparison;
import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.apache.parquet.example.data.simple.NanoTime;
import org.junit.jupiter.api.Test;

/** Calendars and zones, as each writer's footer shows them. */
class ParquetTimeTest {
  /** The day that the Julian calendar calls 1582-10-04. */
  private static final LocalDate LAST_JULIAN_DAY = LocalDate.of(1582, 10, 14);

  @Test
  void int96IsAsStoredUnlessHiveNamesItsZone() throws IOException {
    byte[] file = int96("2020-01-01T08:00", "2020-07-01T08:00:00.123456789", "1880-01-01T07:52:58");
    assertThat(table("v TIMESTAMP").lines(file))
        .containsExactly(
            "[2020-01-01T08:00]", "[2020-07-01T08:00:00.123456]", "[1880-01-01T07:52:58]");
    byte[] fromHive = noted(file, "writer.time.zone", "US/Pacific");
    assertThat(table("v TIMESTAMP").lines(fromHive))
        .containsExactly(
            "[2020-01-01T00:00]", "[2020-07-01T01:00:00.123456]", "[1880-01-01T00:00]");
    assertThat(table("v TIMESTAMP").lines(noted(fromHive, "writer.zone.conversion.legacy", "true")))
        .endsWith("[1879-12-31T23:52:58]");
    assertThat(table("v TIMESTAMP WITH LOCAL TIME ZONE").lines(fromHive))
        .startsWith("[2020-01-01T08:00:00Z]");
  }

  @Test
  void datesAreJulianWhereTheFooterShowsIt() throws IOException {
    byte[] file =
        ParquetFiles.write(
            "required int32 v (DATE);",
            1,
            (group, row) -> group.add("v", (int) LAST_JULIAN_DAY.toEpochDay()));
    byte[] hive = ParquetFiles.edit(file, footer -> footer.schema.get(0).setName("hive_schema"));
    for (byte[] julian :
        List.of(
            hive,
            noted(file, "writer.date.proleptic", "false"),
            noted(file, "org.apache.spark.version", "2.4.6"),
            noted(file, "org.apache.spark.sql.parquet.row.metadata", "{}"),
            noted(
                file,
                "org.apache.spark.version",
                "3.2.0",
                "org.apache.spark.legacyDateTime",
                ""))) {
      assertThat(
              table("v DATE")
                  .where("v", Comparison.Operator.EQUAL, LocalDate.of(1582, 10, 4))
                  .lines(julian))
          .containsExactly("[1582-10-04]");
    }
    for (byte[] gregorian :
        List.of(
            file,
            noted(hive, "writer.date.proleptic", "true"),
            noted(file, "org.apache.spark.version", "3.0.0"))) {
      assertThat(table("v DATE").lines(gregorian)).containsExactly("[1582-10-14]");
    }
  }

  @Test
  void sparksTimestampsAreJulianInItsZone() throws IOException {
    byte[] file = int96(LAST_JULIAN_DAY + "T08:00");
    assertThat(table("v TIMESTAMP").lines(noted(file, "org.apache.spark.version", "3.0.1")))
        .containsExactly("[1582-10-04T08:00]");
    assertThat(table("v TIMESTAMP").lines(noted(file, "org.apache.spark.version", "3.1.0")))
        .containsExactly("[1582-10-14T08:00]");
    assertThat(
            table("v TIMESTAMP")
                .lines(
                    noted(
                        file,
                        "org.apache.spark.version",
                        "3.5.0",
                        "org.apache.spark.legacyINT96",
                        "",
                        "org.apache.spark.timeZone",
                        "America/Los_Angeles")))
        .containsExactly("[1582-10-04T07:52:58]");
  }

  private static byte[] int96(String... times) throws IOException {
    return ParquetFiles.write(
        "required int96 v;",
        times.length,
        (group, row) -> {
          LocalDateTime time = LocalDateTime.parse(times[row]);
          group.add(
              "v",
              new NanoTime(
                  (int) time.toLocalDate().toEpochDay() + 2_440_588,
                  time.toLocalTime().toNanoOfDay()));
        });
  }
}
