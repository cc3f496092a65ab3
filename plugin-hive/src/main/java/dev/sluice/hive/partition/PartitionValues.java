package dev.sluice.hive.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.hive.metastore.PartitionNames;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts between the values of a partition column and the text that names its partitions. */
public final class PartitionValues {
  /** The longest name that local disks and HDFS give a directory. */
  private static final int MAX_NAME_BYTES = 255;

  private PartitionValues() {}

  /** The value of a stored text. As in Hive, text that is no value of the type is NULL. */
  public static @Nullable Object parse(Type type, String text) {
    if (text.equals(PartitionNames.NULL_VALUE)) {
      return null;
    }
    return switch (type.kind()) {
      case BINARY -> text.getBytes(UTF_8);
      case CHAR -> text.replaceFirst("(?<! ) ++$", "");
      default -> ValueText.parse(type, text).orElse(null);
    };
  }

  /** Whether a stored text is a value of the type, or NULL on purpose. */
  public static boolean isValid(Type type, String text) {
    return !text.isEmpty() && (text.equals(PartitionNames.NULL_VALUE) || parse(type, text) != null);
  }

  /**
   * The text to store for a value.
   *
   * @throws SluiceException if it would read back as NULL
   */
  public static String format(Column column, @Nullable Object value) {
    if (value == null) {
      return PartitionNames.NULL_VALUE;
    }
    String text =
        value instanceof byte[] bytes
            ? new String(bytes, UTF_8)
            : ValueText.format(column.type(), value);
    if (text.isEmpty() || text.equals(PartitionNames.NULL_VALUE)) {
      throw SluiceException.userError(
          "'%s' cannot be a value of partition column %s: Hive would read it back as NULL. Write NULL or another value."
              .formatted(text, column.name()));
    }
    if (PartitionNames.of(List.of(column), List.of(text)).getBytes(UTF_8).length > MAX_NAME_BYTES) {
      throw SluiceException.userError(
          "A value of partition column %s is too long: its directory's name would pass %s bytes. Partition by a shorter value."
              .formatted(column.name(), MAX_NAME_BYTES));
    }
    return text;
  }
}
