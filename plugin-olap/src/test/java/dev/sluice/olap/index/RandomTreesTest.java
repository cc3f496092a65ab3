package dev.sluice.olap.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.kit.RandomPredicates;
import dev.sluice.olap.TestCatalog;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roaringbitmap.RoaringBitmap;

class RandomTreesTest {
  private static final List<String> WORDS =
      List.of("a", "b", "Bb", "c", "café", "中", "文", "x1", "rare");
  private static final List<Double> DOUBLES =
      List.of(
          Double.NaN,
          -0.0,
          0.0,
          Double.NEGATIVE_INFINITY,
          Double.POSITIVE_INFINITY,
          -1.5,
          Double.MIN_VALUE,
          -Double.MIN_VALUE,
          2.5);

  private final Random random = new Random(5);
  private final IndexedSegment segment = new IndexedSegment();

  @ParameterizedTest
  @CsvSource({"0, 20", "1, 100", "9, 300", "700, 1000", "70000, 40"})
  void indexesFindWhatAScanWould(int rows, int trees) throws IOException {
    fill(rows);
    List<Column> columns = List.copyOf(segment.values.keySet());
    RandomPredicates predicates =
        new RandomPredicates(
            TableDefinition.of(TestCatalog.TABLE, columns)
                .withIndexes(segment.indexes.stream().map(StoredIndex::definition).toList()),
            IntStream.range(0, Math.min(rows, 1000)).mapToObj(segment::row).toList(),
            random);
    int decided = 0;
    for (int i = 0; i < trees; i++) {
      Column ranged = pick(columns);
      List<Predicate> conjuncts =
          switch (i % 5) {
            case 0 ->
                List.of(
                    predicates.leaf(ranged),
                    new Not(predicates.leaf(ranged)),
                    predicates.leaf(ranged));
            case 1 ->
                List.of(random.nextBoolean() ? match() : new Not(match()), predicates.tree(1));
            default -> List.of(predicates.tree(3));
          };
      Predicate tree = new And(conjuncts);
      double share = List.of(1.0, 1.0, 0.5, 0.002).get(i % 4);
      RoaringBitmap candidates =
          RoaringBitmap.bitmapOf(
              IntStream.range(0, rows).filter(row -> random.nextDouble() < share).toArray());
      RoaringBitmap before = candidates.clone();
      IndexedRows found = segment.evaluator.filter(conjuncts, candidates, segment.indexes, segment);
      RoaringBitmap expected = segment.passing(tree, candidates);
      List<Predicate> residual =
          conjuncts.stream().filter(conjunct -> !found.decided().contains(conjunct)).toList();
      RoaringBitmap checked = segment.passing(new And(residual), found.rows());
      assertThat(checked.equals(expected)).as("%s", tree).isTrue();
      decided += residual.isEmpty() ? 1 : 0;
      // The rows are the caller's own: spoiling them must harm neither the cache nor the
      // candidates.
      found.rows().flip(0L, rows + 1L);
      assertThat(candidates.equals(before)).isTrue();
    }
    assertThat(decided).isGreaterThan(trees / 3);
  }

  private void fill(int rows) throws IOException {
    Index.Kind bitmap = Index.Kind.BITMAP;
    Index.Kind inverted = Index.Kind.INVERTED;
    segment.index(column("few", Type.INT, rows, () -> random.nextInt(5) - 2L), bitmap, null);
    segment.index(
        column("many", Type.BIGINT, rows, () -> random.nextInt(3000) - 500L), inverted, null);
    segment.index(column("real", Type.DOUBLE, rows, () -> pick(DOUBLES)), bitmap, null);
    segment.index(column("flag", Type.BOOLEAN, rows, random::nextBoolean), bitmap, null);
    segment.index(
        column("day", Type.DATE, rows, () -> LocalDate.ofEpochDay(random.nextInt(80) - 40)),
        inverted,
        null);
    segment.index(
        column(
            "wide",
            Type.decimal(38, 2),
            rows,
            () ->
                new BigDecimal(
                    BigInteger.valueOf(random.nextInt(9) - 4).shiftLeft(21 * random.nextInt(5)),
                    2)),
        bitmap,
        null);
    segment.index(
        column(
            "name",
            Type.STRING,
            rows,
            () -> pick(List.of("", "a", "\uFFFD", "😀")) + pick(List.of("", "a", "b"))),
        bitmap,
        null);
    segment.index(column("unicode", Type.STRING, rows, () -> text(7)), inverted, null);
    segment.index(column("english", Type.STRING, rows, () -> text(7)), inverted, Tokenizer.ENGLISH);
    segment.index(column("none", Type.STRING, rows, () -> text(2)), inverted, Tokenizer.NONE);
    column("plain", Type.INT, rows, () -> (long) random.nextInt(4));
  }

  private Column column(String name, Type type, int rows, Supplier<Object> source) {
    return segment.add(
        name,
        type,
        rows,
        row -> !name.equals("flag") && random.nextInt(10) == 0 ? null : source.get());
  }

  private String text(int maxWords) {
    return IntStream.range(0, random.nextInt(maxWords + 1))
        .mapToObj(i -> WORDS.get(random.nextInt(1 + random.nextInt(WORDS.size()))))
        .collect(Collectors.joining(pick(List.of(" ", ", "))));
  }

  /** A few words, at times with one that no row has or through the wrong parser. */
  private Predicate match() {
    Tokenizer own = pick(List.of(Tokenizer.values()));
    return new Match(
        new Column(own.name().toLowerCase(Locale.ROOT), Type.STRING),
        pick(List.of(Match.Mode.values())),
        random.nextInt(7) == 0 ? pick(List.of(Tokenizer.values())) : own,
        text(3) + (random.nextInt(7) == 0 ? " absent" : ""));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
