package dev.sluice.runtime.hash;

import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keys of one column whose values are compared as objects: arrays, structs and huge decimals. */
final class ObjectTable extends KeyTable {
  private static final int ENTRY_BYTES = 96;

  private final Allocator allocator;
  private final VectorBuilder values;
  private final Map<@Nullable Object, Integer> numbers =
      new TreeMap<>(Comparator.nullsLast(Values::compare));

  ObjectTable(Type type, Allocator allocator) {
    super(1);
    Orderable.check(type);
    this.allocator = allocator;
    values = VectorBuilder.of(type, 0);
  }

  @Override
  public int size() {
    return numbers.size();
  }

  @Override
  public Vector keys(int column, int from, int count) {
    return values.build().gather(IntStream.range(from, from + count).toArray(), count);
  }

  @Override
  Lookup rowLookup(boolean adding) {
    return (keys, count) ->
        IntStream.range(0, count).map(row -> number(keys.get(0), row, adding)).toArray();
  }

  int number(Vector keys, int row, boolean adding) {
    Object key = keys.get(row);
    Integer number = numbers.get(key);
    if (number != null || !adding) {
      return number == null ? ABSENT : number;
    }
    long before = values.retainedBytes();
    values.append(keys, row);
    // The key is held twice, and takes more room as an object than in the vector.
    allocator.charge(ENTRY_BYTES + 3 * (values.retainedBytes() - before));
    numbers.put(key, numbers.size());
    return numbers.size() - 1;
  }
}
