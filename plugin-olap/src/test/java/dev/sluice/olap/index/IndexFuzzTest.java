package dev.sluice.olap.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.olap.Checksums;
import dev.sluice.runtime.bitmap.Bitmap;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.Comparison.Operator;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.InBitmap;
import dev.sluice.spi.predicate.IntegerSet;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/**
 * Any bytes, read as an index, give rows or a clean error. Checksums are mended as frames are read,
 * so that damage reaches the decoders. The class is also a target for Jazzer.
 */
public class IndexFuzzTest {
  private static final Column TEXT = new Column("c", Type.STRING);
  private static final Column NUMBER = new Column("c", Type.INT);
  private static final IntegerSet EVEN = new Bitmap().add(0).add(2).add(4).add(80);
  private static final IndexedSegment SEGMENT = new IndexedSegment();
  private static final AtomicLong KEYS = new AtomicLong();

  static {
    SEGMENT.add("c", Type.INT, 300, row -> null);
  }

  private record Mended(Index definition, Object key, byte[] bytes) implements StoredIndex {
    @Override
    public long length() {
      return bytes.length;
    }

    @Override
    public void read(long position, byte[] frame, int length) {
      System.arraycopy(bytes, (int) position, frame, 0, length);
      if (length > Integer.BYTES) {
        Checksums.mend(frame, 0, length);
      }
    }
  }

  /** Jazzer's entry point. */
  public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
    failures(bytes);
  }

  /** Writes the seeds of a Jazzer corpus into a folder. */
  public static void main(String[] args) throws IOException {
    for (byte[] seed : seeds()) {
      Files.write(Path.of(args[0], "seed-" + seed.length), seed);
    }
  }

  @Test
  void damagedIndexGivesRowsOrACleanError() throws IOException {
    Random random = new Random(9);
    int failures = 0;
    for (byte[] seed : seeds()) {
      assertThat(failures(seed)).isZero();
      for (int i = 0; i < 1500; i++) {
        byte[] bytes = seed.clone();
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
          bytes[bytes.length - 1 - random.nextInt(i % 2 == 0 ? 60 : bytes.length)] =
              (byte) random.nextInt(256);
        }
        failures += failures(bytes);
      }
    }
    assertThat(failures).isGreaterThan(1000);
  }

  private static List<byte[]> seeds() throws IOException {
    IndexedSegment segment = new IndexedSegment();
    Column text =
        segment.add(
            "t", Type.STRING, 300, row -> row % 7 == 0 ? null : "a b" + row % 3 + " c" + row % 40);
    Column number =
        segment.add(
            "n",
            Type.INT,
            300,
            row -> row % 7 == 0 ? null : (Object) (long) (row % 2 == 0 ? row % 6 : row % 90));
    return List.of(
        segment.index(text, Index.Kind.INVERTED, null).bytes(),
        segment.index(number, Index.Kind.BITMAP, null).bytes());
  }

  private static int failures(byte[] bytes) throws IOException {
    List<Predicate> leaves =
        new ArrayList<>(
            List.of(
                new IsNull(NUMBER),
                new Comparison(NUMBER, Operator.LESS, 40L),
                new Comparison(NUMBER, Operator.EQUAL, 2L),
                new In(NUMBER, List.of(0L, 4L, 89L)),
                new InBitmap(NUMBER, EVEN)));
    for (Match.Mode mode : Match.Mode.values()) {
      leaves.add(new Match(TEXT, mode, Tokenizer.UNICODE, "a b1 c4"));
    }
    Index definition = new Index("i", "c", Index.Kind.INVERTED, Optional.empty());
    List<StoredIndex> index = List.of(new Mended(definition, KEYS.incrementAndGet(), bytes));
    int failures = 0;
    for (Predicate leaf : leaves) {
      try {
        for (Predicate conjunct : List.of(leaf, new Not(leaf))) {
          IndexedRows found =
              SEGMENT.evaluator.filter(List.of(conjunct), SEGMENT.allRows(), index, SEGMENT);
          assertThat(SEGMENT.allRows().contains(found.rows())).isTrue();
        }
      } catch (SluiceException e) {
        assertThat(e.kind()).isEqualTo(SluiceException.Kind.CORRUPT_DATA);
        failures++;
      }
    }
    return failures;
  }
}
