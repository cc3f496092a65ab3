package dev.sluice.runtime.filter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.runtime.RandomColumns;
import dev.sluice.runtime.bitmap.Bitmap;
import dev.sluice.runtime.bitmap.FlatBitmap;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.InBitmap;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.predicate.Statistics;
import dev.sluice.spi.predicate.ValueRange;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RowFilterTest {
  private final Random random = new Random(1);
  private final RandomColumns data = new RandomColumns(random);
  private final List<Column> columns =
      RandomColumns.SCALARS.stream().map(type -> new Column(type.toString(), type)).toList();

  @Test
  void predicateTreesPassTheRowsThatStatisticsOfSingleValuesDo() {
    for (int round = 0; round < 600; round++) {
      Predicate predicate = predicate(3);
      RowFilter filter = RowFilter.of(predicate, columns);
      for (LoadedBatch batch : data.batches(RandomColumns.SCALARS, 3, 30)) {
        List<List<Object>> expected =
            RandomColumns.rows(List.of(batch)).stream()
                .filter(
                    row ->
                        ((Statistics)
                                column -> ValueRange.exactly(row.get(columns.indexOf(column))))
                            .mayMatch(predicate))
                .toList();
        assertThat(RandomColumns.rows(List.of(filter.apply(Rows.of(batch)).own())))
            .as("%s", predicate)
            .isEqualTo(expected);
        assertThat(filter.select(Rows.of(batch)).size()).isEqualTo(expected.size());
      }
    }
  }

  @Test
  void twoBoundsHoldAtTheEndsOfTheLongs() {
    Column id = new Column("id", Type.BIGINT);
    long[] ends = {Long.MIN_VALUE, Long.MIN_VALUE + 1, -1, 0, Long.MAX_VALUE - 1, Long.MAX_VALUE};
    LoadedBatch batch =
        new LoadedBatch(ends.length, List.of(new LongVector(Type.BIGINT, ends.length, ends, null)));
    List<Comparison> bounds = new ArrayList<>();
    for (Comparison.Operator operator : Comparison.Operator.values()) {
      LongStream.of(ends).forEach(end -> bounds.add(new Comparison(id, operator, end)));
    }
    for (Comparison first : bounds) {
      for (Comparison second : bounds) {
        Predicate both = new And(List.of(first, second));
        List<Long> expected =
            LongStream.of(ends)
                .filter(value -> first.operator().holds(Long.compare(value, (Long) first.value())))
                .filter(
                    value -> second.operator().holds(Long.compare(value, (Long) second.value())))
                .boxed()
                .toList();
        assertThat(
                RandomColumns.list(RowFilter.of(both, List.of(id)).apply(Rows.of(batch)).column(0)))
            .as("%s", both)
            .isEqualTo(expected);
        assertThat(RowFilter.of(new Not(both), List.of(id)).select(Rows.of(batch)).size())
            .isEqualTo(ends.length - expected.size());
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Match.Mode.class)
  void matchAgreesWithListsOfTokens(Match.Mode mode) {
    Column text = new Column("text", Type.STRING);
    for (int round = 0; round < 300; round++) {
      String query = words(4);
      List<Object> texts = Stream.<Object>generate(() -> words(12)).limit(20).toList();
      List<String> wanted = Tokenizer.UNICODE.tokens(query);
      List<Object> expected = new ArrayList<>();
      for (Object value : texts) {
        List<String> tokens = Tokenizer.UNICODE.tokens((String) value);
        boolean found =
            switch (mode) {
              case ANY -> !Collections.disjoint(tokens, wanted);
              case ALL -> tokens.containsAll(wanted);
              case PHRASE -> Collections.indexOfSubList(tokens, wanted) >= 0;
            };
        if (found && !wanted.isEmpty()) {
          expected.add(value);
        }
      }
      Rows rows = Rows.of(new LoadedBatch(20, List.of(data.encode(Type.STRING, texts))));
      Rows kept =
          RowFilter.of(new Match(text, mode, Tokenizer.UNICODE, query), List.of(text)).apply(rows);
      assertThat(RandomColumns.list(kept.column(0))).as(query).isEqualTo(expected);
    }
  }

  @Test
  void aConjunctionLoadsLaterColumnsOnlyForRowsThatRemain() {
    List<Column> two = List.of(new Column("a", Type.INT), new Column("b", Type.INT));
    List<Integer> loaded = new ArrayList<>();
    Batch batch =
        new Batch() {
          @Override
          public int rowCount() {
            return 100;
          }

          @Override
          public Vector load(int column, Selection rows) {
            loaded.add(rows.size());
            return new LongVector(Type.INT, 100, LongStream.range(0, 100).toArray(), null)
                .select(rows);
          }
        };
    Predicate both =
        new And(
            List.of(
                new Comparison(two.get(0), Comparison.Operator.GREATER, 89L),
                new In(two.get(1), List.of(5L, 95L))));

    assertThat(RowFilter.of(both, two).apply(Rows.of(batch, 2)).count()).isEqualTo(1);
    assertThat(loaded).containsExactly(100, 10);
  }

  private String words(int most) {
    return Stream.generate(() -> data.oneOf(List.of("a", "A", "a", "b", "Été", "中文", "--")))
        .limit(random.nextInt(most + 1))
        .collect(Collectors.joining(" "));
  }

  private Predicate predicate(int depth) {
    Column column = data.oneOf(columns);
    Supplier<Object> value = () -> data.value(column.type(), data.oneOf(List.of(3, 3, 8, 64, 100)));
    Supplier<Predicate> comparison =
        () ->
            new Comparison(column, data.oneOf(List.of(Comparison.Operator.values())), value.get());
    return switch (random.nextInt(depth == 0 ? 5 : 11)) {
      case 0, 1 -> comparison.get();
      case 9, 10 -> new And(Stream.generate(comparison).limit(random.nextInt(2, 4)).toList());
      case 2 -> new In(column, Stream.generate(value).limit(random.nextInt(8)).toList());
      case 3 -> new IsNull(column);
      case 4 -> {
        Bitmap members = new Bitmap();
        random.longs(20, 0, 100).forEach(members::add);
        yield new InBitmap(
            columns.get(3),
            random.nextBoolean() ? members : FlatBitmap.ifSmall(members, bytes -> {}));
      }
      case 5, 6 -> new Not(predicate(depth - 1));
      case 7 ->
          new And(Stream.generate(() -> predicate(depth - 1)).limit(random.nextInt(4)).toList());
      default ->
          new Or(Stream.generate(() -> predicate(depth - 1)).limit(random.nextInt(4)).toList());
    };
  }
}
