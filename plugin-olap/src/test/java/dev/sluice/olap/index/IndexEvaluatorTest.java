package dev.sluice.olap.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.olap.Checksums;
import dev.sluice.olap.encoding.Decoder;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.Comparison.Operator;
import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

class IndexEvaluatorTest {
  private final IndexedSegment segment = new IndexedSegment();

  @Test
  void notLeavesNullRowsOut() throws IOException {
    Column a = segment.add("a", Type.INT, 3, row -> row == 2 ? null : (Object) (long) row);
    segment.index(a, Index.Kind.BITMAP, null);
    Predicate not = new Not(new Comparison(a, Operator.EQUAL, 0L));
    IndexedRows found = segment.filter(not);
    assertThat(found.rows().toArray()).containsExactly(1);
    assertThat(found.decided()).contains(not);
    assertThat(segment.counters).containsEntry("RowsBitmapIndexFiltered", 2L);
  }

  @Test
  void leafWithoutIndexLeavesAResidual() throws IOException {
    Column a = segment.add("a", Type.INT, 9, row -> row % 3L);
    Column plain = segment.add("plain", Type.INT, 9, row -> row % 2L);
    segment.index(a, Index.Kind.BITMAP, null);
    Predicate tree =
        new Or(
            List.of(
                new Comparison(a, Operator.EQUAL, 0L),
                new And(
                    List.of(
                        new Comparison(a, Operator.EQUAL, 1L),
                        new Comparison(plain, Operator.EQUAL, 1L)))));
    IndexedRows found = segment.filter(tree);
    assertThat(found.rows().toArray()).containsExactly(0, 1, 3, 4, 6, 7);
    assertThat(found.decided()).doesNotContain(tree);
  }

  @Test
  void phraseNeverSpansTwoRows() throws IOException {
    Column body =
        segment.add(
            "body",
            Type.STRING,
            4,
            List.<Object>of("x new", "york y", "New York", "york new")::get);
    segment.index(body, Index.Kind.INVERTED, null);
    assertThat(
            segment
                .filter(new Match(body, Match.Mode.PHRASE, Tokenizer.UNICODE, "new york"))
                .rows()
                .toArray())
        .containsExactly(2);
    assertThat(segment.counters).containsEntry("RowsInvertedIndexFiltered", 3L);
  }

  @Test
  void settingsLeaveTheirPartToTheScan() throws IOException {
    Column body = segment.add("body", Type.STRING, 4, row -> "w" + row);
    segment.index(body, Index.Kind.INVERTED, null);
    Predicate match = new Match(body, Match.Mode.ANY, Tokenizer.UNICODE, "w1");
    segment.settings = PropertyValues.DEFAULTS.with(IndexEvaluator.COMPOUND, false);
    assertThat(segment.filter(match).rows().toArray()).containsExactly(1);
    assertThat(segment.filter(new Not(match), new Or(List.of(match, match))).rows().toArray())
        .hasSize(4);
    segment.settings = PropertyValues.DEFAULTS.with(IndexEvaluator.INVERTED, false);
    assertThat(segment.filter(match).rows().toArray()).hasSize(4);
  }

  @Test
  void wideRangeOverDistinctValuesIsLeftToTheScan() throws IOException {
    Column id = segment.add("id", Type.BIGINT, 50_000, row -> row * 7919L % 50_000);
    segment.index(id, Index.Kind.BITMAP, null);
    Predicate half = new Comparison(id, Operator.LESS, 25_000L);
    Predicate nearlyAll = new Comparison(id, Operator.GREATER, 9L);
    assertThat(segment.filter(half).decided()).doesNotContain(half);
    IndexedRows found = segment.filter(nearlyAll);
    assertThat(found.decided()).contains(nearlyAll);
    assertThat(found.rows().getCardinality()).isEqualTo(49_990);
  }

  @Test
  void bothEndsOfARangeAreOneLookup() throws IOException {
    Column id = segment.add("id", Type.BIGINT, 50_000, row -> row * 7919L % 50_000);
    segment.index(id, Index.Kind.BITMAP, null);
    Predicate from = new Comparison(id, Operator.GREATER_OR_EQUAL, 25_000L);
    Predicate to = new Comparison(id, Operator.LESS, 25_010L);
    IndexedRows found = segment.filter(from, to);
    assertThat(found.decided()).containsExactly(from, to);
    assertThat(found.rows().getCardinality()).isEqualTo(10);
  }

  @Test
  void phraseOverFewCandidatesIsLeftToTheScan() throws IOException {
    Column body =
        segment.add("body", Type.STRING, 30_000, row -> row == 1 ? "a" : "b b b b a a a a");
    segment.index(body, Index.Kind.INVERTED, null);
    Predicate phrase = new Match(body, Match.Mode.PHRASE, Tokenizer.UNICODE, "a b");
    IndexedRows found =
        segment.evaluator.filter(
            List.of(phrase), RoaringBitmap.bitmapOf(0, 1), segment.indexes, segment);
    assertThat(found.rows().toArray()).containsExactly(0);
    assertThat(found.decided()).doesNotContain(phrase);
  }

  @Test
  void secondLookupReadsNothing() throws IOException {
    Column a = segment.add("a", Type.INT, 1000, row -> row % 3L);
    segment.index(a, Index.Kind.BITMAP, null);
    segment.filter(new Comparison(a, Operator.EQUAL, 0L));
    assertThat(segment.counters.remove(Counters.SCAN_BYTES)).isPositive();
    segment.filter(new Comparison(a, Operator.EQUAL, 0L));
    assertThat(segment.counters).doesNotContainKey(Counters.SCAN_BYTES);
  }

  @Test
  void indexOfAnotherTokenizerVersionIsPassedOver() throws IOException {
    Column body = segment.add("body", Type.STRING, 2, row -> "w" + row);
    byte[] bytes = segment.index(body, Index.Kind.INVERTED, null).bytes();
    int end = bytes.length - Integer.BYTES;
    int start = end - new Decoder(bytes, end, bytes.length).readInt();
    bytes[start + 2 + "UNICODE".length()]++;
    Checksums.mend(bytes, start, end - start);
    Predicate match = new Match(body, Match.Mode.ANY, Tokenizer.UNICODE, "w1");
    IndexedRows found = segment.filter(match);
    assertThat(found.rows().toArray()).containsExactly(0, 1);
    assertThat(found.decided()).doesNotContain(match);
  }

  @Test
  void everyFlippedByteIsAnErrorOrHarmless() throws IOException {
    Column body = segment.add("body", Type.STRING, 100, row -> "a b" + row % 3);
    IndexedSegment.Bytes sound = segment.index(body, Index.Kind.INVERTED, null);
    Predicate phrase = new Match(body, Match.Mode.PHRASE, Tokenizer.UNICODE, "a b1");
    int errors = 0;
    for (int i = 0; i < sound.length(); i++) {
      byte[] bytes = sound.bytes().clone();
      bytes[i] ^= 0x10;
      segment.indexes.set(0, new IndexedSegment.Bytes(sound.definition(), i, bytes));
      try {
        assertThat(segment.filter(phrase).rows().toArray())
            .isEqualTo(segment.passing(phrase, segment.allRows()).toArray());
      } catch (SluiceException e) {
        assertThat(e.kind()).isEqualTo(SluiceException.Kind.CORRUPT_DATA);
        assertThat(e).hasMessageContaining("Index i0 is damaged");
        errors++;
      }
    }
    assertThat(errors).isGreaterThan(100);
  }
}
