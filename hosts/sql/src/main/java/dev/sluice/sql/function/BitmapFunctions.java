package dev.sluice.sql.function;

import static dev.sluice.sql.function.Parameter.BITMAP;
import static dev.sluice.sql.function.Parameter.INTEGER;
import static dev.sluice.sql.function.Parameter.STRING;

import dev.sluice.runtime.bitmap.Bitmap;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The scalar functions of bitmaps. */
final class BitmapFunctions {
  private BitmapFunctions() {}

  static List<Form> all() {
    return List.of(
        Form.of(
            "to_bitmap",
            Type.BITMAP,
            (row, out) -> out.append(new Bitmap().add(row.integer(0)).toBytes()),
            INTEGER),
        Form.of(
            "bitmap_from_string",
            Type.BITMAP,
            (row, out) -> out.append(parse(row.text(0)).toBytes()),
            STRING),
        Form.of(
            "bitmap_to_string",
            Type.STRING,
            (row, out) -> out.append(format(read(row, 0))),
            BITMAP),
        Form.of(
            "bitmap_count", Type.BIGINT, (row, out) -> out.appendLong(read(row, 0).size()), BITMAP),
        Form.of(
            "bitmap_or",
            Type.BITMAP,
            (row, out) -> out.append(read(row, 0).addAll(read(row, 1)).toBytes()),
            BITMAP,
            BITMAP),
        Form.stateful("bitmap_contains", Type.BOOLEAN, Contains::new, BITMAP, INTEGER));
  }

  private static Bitmap read(Row row, int argument) {
    return Bitmap.read(row.data(argument), row.start(argument), row.end(argument));
  }

  private static Bitmap parse(String text) {
    Bitmap bitmap = new Bitmap();
    for (String member : text.isBlank() ? new String[0] : text.split(",", -1)) {
      if (!(ValueText.parse(Type.BIGINT, member).orElse(null) instanceof Long number)) {
        throw SluiceException.userError(
            "bitmap_from_string cannot read '"
                + member
                + "'. Give whole numbers of 0 or more, separated by commas.");
      }
      bitmap.add(number);
    }
    return bitmap;
  }

  private static String format(Bitmap bitmap) {
    return LongStream.iterate(
            bitmap.ceiling(0),
            member -> member >= 0,
            member -> member == Long.MAX_VALUE ? -1 : bitmap.ceiling(member + 1))
        .mapToObj(Long::toString)
        .collect(Collectors.joining(","));
  }

  /** Reads a bitmap once for a run of rows that share it. */
  private static final class Contains implements RowFunction.Body {
    private Bitmap bitmap = new Bitmap();
    private int start = -1;

    @Override
    public void append(Row row, VectorBuilder out) {
      if (row.start(0) != start) {
        start = row.start(0);
        bitmap = read(row, 0);
      }
      out.appendLong(bitmap.contains(row.integer(1)) ? 1 : 0);
    }
  }
}
