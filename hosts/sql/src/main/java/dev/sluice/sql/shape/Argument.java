package dev.sluice.sql.shape;

import dev.sluice.spi.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * A literal, a {@code ?}, or a whole {@code IN} list of them.
 *
 * @param start where the literal begins, or the list's first one
 * @param firstEnd where that literal ends
 * @param end where the list's last literal ends
 * @param type for a list, an array whose element type gives only the family of the values
 * @param marker whether the text has a {@code ?} here and not a literal
 */
public record Argument(
    int start, int firstEnd, int end, Type type, @Nullable Object value, boolean marker) {}
