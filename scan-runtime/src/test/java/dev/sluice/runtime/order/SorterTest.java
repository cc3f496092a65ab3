package dev.sluice.runtime.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.runtime.RandomColumns;
import dev.sluice.runtime.filter.RowFilter;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SorterTest {
  private final Random random = new Random(9);
  private final RandomColumns data = new RandomColumns(random);

  @Test
  void ordersAsAStableSortOfObjectsDoes() {
    for (int round = 0; round < 400; round++) {
      List<Type> types = types();
      List<SortKey> keys = keys();
      RowBuffer buffer = new RowBuffer(types, bytes -> {});
      data.batches(types, random.nextInt(5), 150).forEach(batch -> buffer.add(Rows.of(batch)));
      List<List<Object>> rows = RandomColumns.rows(List.of(buffer.rows()));
      int wanted = random.nextBoolean() ? rows.size() : random.nextInt(rows.size() + 1);

      int[] order = Sorter.order(Rows.of(buffer.rows()), keys, wanted, null);

      assertThat(Arrays.stream(order).limit(wanted).boxed().toList())
          .isEqualTo(
              IntStream.range(0, rows.size())
                  .boxed()
                  .sorted(Comparator.comparing(rows::get, comparator(keys)))
                  .limit(wanted)
                  .toList());
    }
  }

  @Test
  void topNKeepsTheFirstRows() {
    for (int round = 0; round < 400; round++) {
      List<Type> types = types();
      List<SortKey> keys = keys();
      int limit = data.oneOf(List.of(1, 3, 20, 500));
      List<LoadedBatch> batches = data.batches(types, random.nextInt(10), 50);
      List<LoadedBatch> kept = new ArrayList<>();
      Column first = new Column("first", types.get(0));
      List<Predicate> told = new ArrayList<>();
      Sink sink =
          new TopN(types, keys, limit, new Cutoff(first, told::add))
              .open(rows -> kept.add(rows.own()), bytes -> {});
      batches.forEach(
          batch -> sink.accept(RowFilter.of(new And(told), List.of(first)).apply(Rows.of(batch))));
      sink.finish();

      Comparator<List<Object>> order = comparator(keys);
      assertThat(RandomColumns.rows(kept)).hasSizeLessThan(2 * limit + 1);
      assertThat(RandomColumns.rows(kept).stream().sorted(order).limit(limit).toList())
          .usingElementComparator(order)
          .isEqualTo(RandomColumns.rows(batches).stream().sorted(order).limit(limit).toList());
    }
  }

  private List<Type> types() {
    List<Type> choices =
        Stream.concat(RandomColumns.SCALARS.stream(), Stream.of(Type.STRING, Type.array(Type.INT)))
            .toList();
    return Stream.generate(() -> data.oneOf(choices)).limit(3).toList();
  }

  private List<SortKey> keys() {
    return IntStream.rangeClosed(0, random.nextInt(3))
        .mapToObj(column -> new SortKey(column, random.nextBoolean(), random.nextBoolean()))
        .toList();
  }

  private static Comparator<List<Object>> comparator(List<SortKey> keys) {
    Comparator<List<Object>> order = Comparator.comparingInt(List::size);
    for (SortKey key : keys) {
      Comparator<Object> ascending = Values::compare;
      Comparator<Object> values = key.descending() ? ascending.reversed() : ascending;
      order =
          order.thenComparing(
              row -> row.get(key.column()),
              key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
    return order;
  }
}
