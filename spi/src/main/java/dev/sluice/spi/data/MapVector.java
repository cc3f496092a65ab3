package dev.sluice.spi.data;

import dev.sluice.spi.type.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Maps. Row {@code i} is the rows {@code starts[i]..ends[i]} of {@code keys} and {@code values}.
 *
 * @since 14.0
 */
public record MapVector(
    Type type,
    int size,
    int[] starts,
    int[] ends,
    Vector keys,
    Vector values,
    boolean @Nullable [] nulls)
    implements Vector {
  // Not compact: javac 17 would drop the annotations, which null checkers of callers read.
  public MapVector(
      Type type,
      int size,
      int[] starts,
      int[] ends,
      Vector keys,
      Vector values,
      boolean @Nullable [] nulls) {
    Layout.MAP.check(type);
    Nulls.checkCovers(size, Math.min(starts.length, ends.length), nulls);
    this.type = type;
    this.size = size;
    this.starts = starts;
    this.ends = ends;
    this.keys = keys;
    this.values = values;
    this.nulls = nulls;
  }

  @Override
  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public @Nullable Map<@Nullable Object, @Nullable Object> get(int row) {
    if (isNull(row)) {
      return null;
    }
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = starts[row]; i < ends[row]; i++) {
      map.put(keys.get(i), values.get(i));
    }
    return map;
  }

  @Override
  public MapVector gather(int[] rows, int count) {
    return new MapVector(
        type,
        count,
        Ints.gather(starts, rows, count),
        Ints.gather(ends, rows, count),
        keys,
        values,
        Nulls.gather(nulls, rows, count));
  }

  @Override
  public long retainedBytes() {
    return keys.retainedBytes() + values.retainedBytes() + 8L * starts.length + Nulls.bytes(nulls);
  }
}
