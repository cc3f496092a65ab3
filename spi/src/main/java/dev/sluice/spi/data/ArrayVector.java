package dev.sluice.spi.data;

import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Arrays. Row {@code i} is the rows {@code starts[i]..ends[i]} of {@code elements}, end excluded.
 *
 * @since 14.0
 */
public record ArrayVector(
    Type type, int size, int[] starts, int[] ends, Vector elements, boolean @Nullable [] nulls)
    implements Vector {
  // Not compact: javac 17 would drop the annotations, which null checkers of callers read.
  public ArrayVector(
      Type type, int size, int[] starts, int[] ends, Vector elements, boolean @Nullable [] nulls) {
    Layout.ARRAY.check(type);
    Nulls.checkCovers(size, Math.min(starts.length, ends.length), nulls);
    this.type = type;
    this.size = size;
    this.starts = starts;
    this.ends = ends;
    this.elements = elements;
    this.nulls = nulls;
  }

  @Override
  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public @Nullable List<@Nullable Object> get(int row) {
    return isNull(row)
        ? null
        : IntStream.range(starts[row], ends[row]).mapToObj(elements::get).toList();
  }

  @Override
  public ArrayVector gather(int[] rows, int count) {
    return new ArrayVector(
        type,
        count,
        Ints.gather(starts, rows, count),
        Ints.gather(ends, rows, count),
        elements,
        Nulls.gather(nulls, rows, count));
  }

  @Override
  public long retainedBytes() {
    return elements.retainedBytes() + 8L * starts.length + Nulls.bytes(nulls);
  }
}
