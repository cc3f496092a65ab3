package dev.sluice.sql.shape;

import dev.sluice.spi.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query apart from its values.
 *
 * @param key the text with each argument replaced by its type
 */
public record Shape(String sql, String key, List<Argument> arguments) {
  /** The most values that an {@code IN} list may have. */
  public static final int MAX_LIST_SIZE = 1_000_000;

  /**
   * Reads a query in one pass, without parsing it.
   *
   * @param parameters a value for each {@code ?}: null, or of a class that {@link Type.Kind} names
   */
  public static Shape of(String sql, List<? extends @Nullable Object> parameters) {
    return new ShapeReader(sql, parameters).read();
  }
}
