package dev.sluice.sql.function;

import static dev.sluice.sql.function.Parameter.INTEGER;
import static dev.sluice.sql.function.Parameter.STRING;
import static dev.sluice.sql.function.Parameter.TIMESTAMP;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Writes times by Java's patterns, as Hive and Spark do, in UTC and in English. */
final class TimeText implements RowFunction.Body {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final Pattern PERCENT_CODE = Pattern.compile("%[A-Za-z]");

  private final long microsPerUnit;
  private String pattern = "yyyy-MM-dd HH:mm:ss";
  private DateTimeFormatter format = compile(pattern);

  private TimeText(long microsPerUnit) {
    this.microsPerUnit = microsPerUnit;
  }

  static List<Form> all() {
    return List.of(
        Form.stateful("date_format", Type.STRING, () -> new TimeText(1), TIMESTAMP, STRING),
        Form.stateful(
                "from_unixtime",
                Type.STRING,
                () -> new TimeText(MICROS_PER_SECOND),
                INTEGER,
                STRING)
            .lastOptional(),
        Form.of(
            "unix_timestamp",
            Type.BIGINT,
            (row, out) -> out.appendLong(Math.floorDiv(row.integer(0), MICROS_PER_SECOND)),
            TIMESTAMP));
  }

  @Override
  public void append(Row row, VectorBuilder out) {
    if (row.count() > 1 && !row.text(1).equals(pattern)) {
      pattern = row.text(1);
      format = compile(pattern);
    }
    long micros = Math.multiplyExact(row.integer(0), microsPerUnit);
    out.append(format.format((Instant) Values.fromLong(Type.INSTANT, micros)));
  }

  private static DateTimeFormatter compile(String pattern) {
    // Java would copy the % and read the letter after it in its own way.
    if (PERCENT_CODE.matcher(pattern).find()) {
      throw unreadable(pattern, "it has % codes");
    }
    try {
      return DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(ZoneOffset.UTC);
    } catch (IllegalArgumentException e) {
      throw unreadable(pattern, String.valueOf(e.getMessage()));
    }
  }

  private static SluiceException unreadable(String pattern, String cause) {
    return SluiceException.userError(
        "Cannot write a time as '"
            + pattern
            + "': "
            + cause
            + ". Use a pattern like 'yyyy-MM-dd HH:mm:ss'.");
  }
}
