package dev.sluice.runtime.hash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.runtime.RandomColumns;
import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyTableTest {
  private final Random random = new Random(4);
  private final RandomColumns data = new RandomColumns(random);

  @Test
  void equalKeysAndNoOthersShareANumber() {
    List<Type> choices =
        Stream.concat(RandomColumns.SCALARS.stream(), Stream.of(Type.array(Type.INT))).toList();
    for (int round = 0; round < 500; round++) {
      List<Type> types =
          Stream.generate(() -> data.oneOf(choices))
              .limit(data.oneOf(List.of(0, 1, 1, 1, 2, 2, 3)))
              .toList();
      check(types, data.batches(types, random.nextInt(8), 100), data.batches(types, 3, 100));
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, -1, 5, 1000, 1L << 32, Long.MAX_VALUE / 7000})
  void keysSurviveGrowthAndChangesBetweenGridAndHashing(long step) {
    List<LoadedBatch> batches = new ArrayList<>();
    for (long first = 0; first < 20_000; first += 500) {
      long[] keys =
          LongStream.range(first, first + 600).map(i -> i * step + Long.MAX_VALUE - 9000).toArray();
      keys[0] += first == 3000 ? 400_000 : 0;
      batches.add(new LoadedBatch(600, List.of(new LongVector(Type.BIGINT, 600, keys, null))));
    }
    check(List.of(Type.BIGINT), batches.subList(0, 35), batches);
  }

  @Test
  void mapsAreRefusedByName() {
    assertThatThrownBy(
            () -> KeyTable.of(List.of(Type.map(Type.INT, Type.INT)), Allocator.untracked()))
        .hasMessageContaining("maps have no order");
  }

  private static void check(List<Type> types, List<LoadedBatch> added, List<LoadedBatch> sought) {
    KeyTable table = KeyTable.of(types, Allocator.untracked());
    KeyTable.Lookup adder = table.adder();
    Map<Object, Integer> expected = new TreeMap<>(Values::compare);
    for (LoadedBatch batch : added) {
      int[] numbers = adder.numbers(batch.columns(), batch.rowCount());
      for (int row = 0; row < batch.rowCount(); row++) {
        expected.putIfAbsent(batch.row(row), expected.size());
        assertThat(numbers[row]).isEqualTo(expected.get(batch.row(row)));
      }
    }
    assertThat(table.size()).isEqualTo(expected.size());
    LoadedBatch stored =
        new LoadedBatch(
            table.size(),
            IntStream.range(0, types.size())
                .mapToObj(i -> table.keys(i, 0, table.size()))
                .toList());
    expected.forEach((key, number) -> assertThat(Values.compare(stored.row(number), key)).isZero());
    KeyTable.Lookup finder = table.finder();
    for (LoadedBatch batch : sought) {
      int[] numbers = finder.numbers(batch.columns(), batch.rowCount());
      for (int row = 0; row < batch.rowCount(); row++) {
        assertThat(numbers[row]).isEqualTo(expected.getOrDefault(batch.row(row), KeyTable.ABSENT));
      }
    }
  }
}
