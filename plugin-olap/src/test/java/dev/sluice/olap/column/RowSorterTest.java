package dev.sluice.olap.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowSorterTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 40, 1000, 9000})
  void sortsAsAStableComparisonSortDoes(int count) {
    Random random = new Random(count);
    VectorBuilder texts = VectorBuilder.of(Type.BINARY, count);
    VectorBuilder numbers = VectorBuilder.of(Type.BIGINT, count);
    for (int row = 0; row < count; row++) {
      byte[] text = new byte[random.nextInt(18)];
      if (text.length > 0) {
        text[random.nextInt(text.length)] = (byte) (random.nextInt(3) * 127);
      }
      texts.append(random.nextInt(20) == 0 ? null : text);
      numbers.append(
          random.nextInt(20) == 0
              ? null
              : Long.valueOf(random.nextBoolean() ? random.nextLong() : random.nextInt(3) - 1));
    }
    for (List<Vector> key :
        List.of(List.of(texts.build(), numbers.build()), List.of(numbers.build(), texts.build()))) {
      Comparator<Object> values = Comparator.nullsFirst(Values::compare);
      Comparator<Integer> order =
          Comparator.<Integer, Object>comparing(key.get(0)::get, values)
              .thenComparing(key.get(1)::get, values);
      int[] rows = IntStream.range(0, count).toArray();
      BitSet repeats = new BitSet();

      new RowSorter(key, rows).sort(0, count, repeats);

      assertThat(rows)
          .isEqualTo(IntStream.range(0, count).boxed().sorted(order).mapToInt(n -> n).toArray());
      assertThat(repeats.stream().toArray())
          .isEqualTo(
              IntStream.range(0, count - 1)
                  .filter(i -> order.compare(rows[i], rows[i + 1]) == 0)
                  .toArray());
    }
  }
}
