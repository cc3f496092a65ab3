package dev.sluice.runtime.filter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.runtime.RandomColumns;
import dev.sluice.runtime.hash.KeyTable;
import dev.sluice.runtime.memory.Allocator;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RuntimeFiltersTest {
  private final RandomColumns data = new RandomColumns(new Random(2));

  @Test
  void everyKeyPassesItsOwnFilters() {
    for (int round = 0; round < 120; round++) {
      Type type = data.oneOf(RandomColumns.SCALARS);
      List<Object> keys = data.values(type, data.oneOf(List.of(10, 3000)));
      long present = keys.stream().filter(Objects::nonNull).count();
      assertThat(passing(filters(type, type, keys), type, keys)).isEqualTo(present);
    }
  }

  @Test
  void fewKeysMakeAListOfThoseThatTheColumnCanHold() {
    assertThat(filters(Type.TINYINT, Type.BIGINT, List.of(7L, 300L, -2L)))
        .hasToString("[k IN (-2, 7)]");
    assertThat(filters(Type.INT, Type.INT, multiples(1, 1024)))
        .singleElement()
        .isInstanceOf(In.class);
  }

  @Test
  void manyKeysMakeARangeAndABloomFilterThatStopsNearlyAllOthers() {
    List<Predicate> filters = filters(Type.BIGINT, Type.BIGINT, multiples(100, 1025));

    assertThat(filters).hasToString("[k >= 0, k <= 102400, k IN BLOOM(2056 bytes)]");
    assertThat(passing(filters, Type.BIGINT, multiples(1, 200_000))).isBetween(1025L, 2000L);
  }

  private static List<Object> multiples(long step, int count) {
    return LongStream.range(0, count).<Object>mapToObj(i -> i * step).toList();
  }

  private List<Predicate> filters(Type columnType, Type keyType, List<Object> keys) {
    KeyTable table = KeyTable.of(List.of(keyType), Allocator.untracked());
    table.adder().numbers(List.of(data.encode(keyType, keys)), keys.size());
    return RuntimeFilters.forKeys(new Column("k", columnType), table, 0, bytes -> {});
  }

  private long passing(List<Predicate> filters, Type type, List<Object> values) {
    Rows rows = Rows.of(new LoadedBatch(values.size(), List.of(data.encode(type, values))));
    return RowFilter.of(new And(filters), List.of(new Column("k", type))).apply(rows).count();
  }
}
