package dev.sluice.hive.format.text;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns rows into lines that this package reads back as the same rows. */
interface LineEncoder {
  /**
   * Writes one row, without a line break.
   *
   * @throws SluiceException if a value would not read back as it is
   */
  void write(List<@Nullable Object> row, StringBuilder line) throws IOException;

  /** A scalar's text. */
  static String text(Type type, Object value) {
    return value instanceof byte[] bytes
        ? Base64.getEncoder().encodeToString(bytes)
        : ValueText.format(type, value);
  }

  static SluiceException refusal(Column column, String reasonAndRemedy) {
    return SluiceException.userError(
        "Cannot write a value of column " + column.name() + " as text: " + reasonAndRemedy);
  }
}
