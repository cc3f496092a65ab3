package dev.sluice.hive.format.parquet.schema;

import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.JulianCalendar;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.jspecify.annotations.Nullable;

/**
 * How a file's writer counted dates and times, as its footer shows.
 *
 * @param hiveZone the zone whose wall clock Hive turned to UTC for INT96
 * @param hiveUsedOldZones whether it took the offsets from {@link TimeZone}, which has none before
 *     1900
 * @param sparkZone the zone in which Spark counted Julian days
 */
public record WriterHabits(
    boolean julianDates,
    boolean julianInt64,
    boolean julianInt96,
    @Nullable String hiveZone,
    boolean hiveUsedOldZones,
    @Nullable String sparkZone) {
  private static final WriterHabits STANDARD =
      new WriterHabits(false, false, false, null, false, null);
  private static final String SPARK = "org.apache.spark.";
  private static final long MICROS_OF_1900 = -2_208_988_800_000_000L;

  public static WriterHabits of(FileMetaData footer) {
    Map<String, String> notes = new HashMap<>();
    if (footer.isSetKey_value_metadata()) {
      for (KeyValue note : footer.key_value_metadata) {
        notes.put(note.key, note.isSetValue() ? note.value : "");
      }
    }
    if (notes.containsKey(SPARK + "version")
        || notes.containsKey(SPARK + "sql.parquet.row.metadata")) {
      String version = notes.getOrDefault(SPARK + "version", "1.");
      boolean beforeThree = version.startsWith("1.") || version.startsWith("2.");
      boolean julian = beforeThree || notes.containsKey(SPARK + "legacyDateTime");
      boolean julianInt96 =
          beforeThree || version.startsWith("3.0.") || notes.containsKey(SPARK + "legacyINT96");
      return new WriterHabits(
          julian, julian, julianInt96, null, false, notes.get(SPARK + "timeZone"));
    }
    String zone = notes.get("writer.time.zone");
    String proleptic = notes.get("writer.date.proleptic");
    boolean hive =
        zone != null
            || proleptic != null
            || (footer.schema.get(0).name.equals("hive_schema")
                && footer.isSetCreated_by()
                && footer.created_by.startsWith("parquet-mr"));
    return hive
        ? new WriterHabits(
            !"true".equals(proleptic),
            false,
            true,
            zone,
            "true".equals(notes.get("writer.zone.conversion.legacy")),
            null)
        : STANDARD;
  }

  /** Turns the microseconds of a stored time into those that the writer was given. */
  @Nullable LongUnaryOperator restoreTime(boolean int96, boolean wallClock) {
    if (!(int96 ? julianInt96 : julianInt64)) {
      return null;
    } else if (hiveZone != null && wallClock) {
      LongUnaryOperator offset =
          hiveUsedOldZones ? oldOffsets(zone(hiveZone)) : offsets(zone(hiveZone));
      return stored -> {
        long utc = JulianCalendar.micros(stored);
        return utc + offset.applyAsLong(utc);
      };
    } else if (sparkZone != null) {
      ZoneId zone = zone(sparkZone);
      LongUnaryOperator offset = oldOffsets(zone);
      return stored -> {
        if (stored >= MICROS_OF_1900) {
          return stored;
        }
        long local = JulianCalendar.micros(stored + offset.applyAsLong(stored));
        return Values.toLong(
            Type.INSTANT,
            ((LocalDateTime) Values.fromLong(Type.TIMESTAMP, local)).atZone(zone).toInstant());
      };
    }
    return JulianCalendar::micros;
  }

  private static LongUnaryOperator offsets(ZoneId zone) {
    return micros ->
        1_000_000L
            * zone.getRules()
                .getOffset(Instant.ofEpochSecond(Math.floorDiv(micros, 1_000_000)))
                .getTotalSeconds();
  }

  private static LongUnaryOperator oldOffsets(ZoneId zone) {
    TimeZone old = TimeZone.getTimeZone(zone);
    return micros -> 1000L * old.getOffset(Math.floorDiv(micros, 1000));
  }

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name, ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      throw BadFile.unsupported("the unknown time zone '" + name + "'");
    }
  }
}
