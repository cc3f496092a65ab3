package dev.sluice.olap.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.olap.Checksums;
import dev.sluice.olap.PlainContext;
import dev.sluice.olap.SampleRows;
import dev.sluice.olap.TestCatalog;
import dev.sluice.olap.file.DataFiles;
import dev.sluice.olap.file.Extent;
import dev.sluice.olap.index.IndexEvaluator;
import dev.sluice.olap.segment.SegmentCache;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.SplitSource;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Damaged segments and split bytes give rows or a clean error. The class is also a target for
 * Jazzer, and after its start works in memory.
 *
 * <p>An input is a byte that chooses a sample, and then edits of three bytes: a place and a value.
 * The checksums are mended afterwards, so that the damage reaches the decoders.
 */
public class SegmentFuzzTest {
  private static final SegmentCache SEGMENTS =
      new SegmentCache(new DataFiles(Path.of("no-files"), PropertyValues.DEFAULTS));
  private static final IndexEvaluator INDEXES = new IndexEvaluator();
  private static final List<Sample> SAMPLES = samples();

  /**
   * A split whose one segment is held in memory. The edits go to that, or else to the split's own
   * bytes.
   */
  private static final class Sample {
    final OlapSplit split;
    final List<Predicate> conjuncts;
    final boolean editsSegment;
    final byte[] bytes;
    final List<Integer> frames;

    Sample(OlapSplit split, List<Predicate> conjuncts, boolean editsSegment) {
      this.split = split;
      this.conjuncts = conjuncts;
      this.editsSegment = editsSegment;
      bytes =
          editsSegment
              ? split.parts.get(0).segment().extent().heldBytes().orElseThrow()
              : split.encode();
      frames = editsSegment ? Checksums.frameLengths(bytes) : List.of(bytes.length);
    }
  }

  /** Jazzer's entry point. */
  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    if (input.length > 0) {
      rowsRead(input);
    }
  }

  @Test
  void damageUnderValidChecksumsIsACleanErrorOrSomeRows() throws IOException {
    Random random = new Random(1);
    int errors = 0;
    for (int sample = 0; sample < SAMPLES.size(); sample++) {
      assertThat(rowsRead(new byte[] {(byte) sample})).isPositive();
      for (int round = 0; round < 500; round++) {
        byte[] input = new byte[1 + 3 * (1 + random.nextInt(3))];
        random.nextBytes(input);
        input[0] = (byte) sample;
        errors += rowsRead(input) < 0 ? 1 : 0;
      }
    }
    assertThat(errors).isGreaterThan(200);
  }

  /** The number of rows, or -1 for a clean error. */
  private static int rowsRead(byte[] input) throws IOException {
    Sample sample = SAMPLES.get((input[0] & 0xFF) % SAMPLES.size());
    byte[] bytes = sample.bytes.clone();
    for (int at = 1; at + 2 < input.length; at += 3) {
      bytes[(ByteBuffer.wrap(input).getShort(at) & 0xFFFF) % bytes.length] = input[at + 2];
    }
    int start = 0;
    for (int length : sample.frames) {
      Checksums.mend(bytes, start, length);
      start += length;
    }
    try {
      OlapSplit split =
          sample.editsSegment ? holding(sample.split, bytes) : OlapSplit.decode(bytes);
      boolean sameTable = split.schema.definition().equals(sample.split.schema.definition());
      return scan(split, sameTable ? sample.conjuncts : List.of());
    } catch (SluiceException e) {
      if (e.kind() == SluiceException.Kind.INTERNAL
          || e.kind() == SluiceException.Kind.LIMIT_EXCEEDED) {
        throw e;
      }
      return -1;
    }
  }

  private static int scan(OlapSplit split, List<Predicate> conjuncts) throws IOException {
    List<Column> columns = split.schema.definition().columns();
    ScanRequest request = ScanRequest.of(TestCatalog.TABLE, columns, conjuncts);
    int rows = 0;
    try (OlapScanner scanner =
        new OlapScanner(split, request, new PlainContext(), SEGMENTS, INDEXES)) {
      for (Optional<Batch> batch = scanner.next(); batch.isPresent(); batch = scanner.next()) {
        int count = batch.get().rowCount();
        for (int column = 0; column < columns.size(); column++) {
          assertThat(batch.get().load(column, Selection.prefix(count)).copy().size())
              .isEqualTo(count);
        }
        rows += count;
      }
    }
    return rows;
  }

  private static OlapSplit holding(OlapSplit split, byte[] segment) {
    OlapSplit.Part part = split.parts.get(0);
    SegmentRef held = part.segment().moved(extent -> Extent.holding(segment));
    return new OlapSplit(
        split.tableId,
        split.schema,
        List.of(new OlapSplit.Part(held, part.from(), part.to(), part.keys())),
        List.of(),
        false);
  }

  /** Every type in single pages, and two columns of several pages. */
  private static List<Sample> samples() {
    Column id = new Column("id", Type.BIGINT);
    List<Sample> samples = new ArrayList<>();
    addSamples(
        samples,
        SampleRows.DEFINITION,
        SampleRows.rows(0, 40),
        List.of(
            List.of(),
            List.of(
                new In(SampleRows.NAME, List.of("name1", "name22", "name39")),
                TestCatalog.less(SampleRows.NUMBER, 30L)),
            List.of(
                TestCatalog.less(SampleRows.NAME, "name8"),
                TestCatalog.less(SampleRows.COLOR, "color2"))));
    addSamples(
        samples,
        TableDefinition.of(TestCatalog.TABLE, List.of(id, SampleRows.COLOR))
            .withKey(new Key(List.of("id", "color"), false)),
        LongStream.range(0, 2100).mapToObj(n -> TestCatalog.row(n / 600, "color" + n % 2)).toList(),
        List.of(
            List.of(TestCatalog.less(SampleRows.COLOR, "color1")),
            List.of(new In(id, List.of(1L, 3L)), TestCatalog.equal(SampleRows.COLOR, "color1"))));
    return samples;
  }

  private static void addSamples(
      List<Sample> samples,
      TableDefinition table,
      List<List<Object>> rows,
      List<List<Predicate>> queries) {
    try (TestCatalog catalog =
        new TestCatalog(
            Files.createTempDirectory(Files.createDirectories(Path.of("target")), "fuzz")
                .toAbsolutePath())) {
      catalog.create(table);
      catalog.insert(rows);
      catalog.delete(TestCatalog.equal(SampleRows.COLOR, "color0"));
      byte[] segment = Files.readAllBytes(catalog.dataFiles().get(0));
      for (List<Predicate> conjuncts : queries) {
        try (TestCatalog.Statement statement = catalog.begin();
            SplitSource source =
                statement
                    .table()
                    .scan(
                        ScanRequest.of(TestCatalog.TABLE, table.columns(), conjuncts),
                        new PlainContext())
                    .splits()) {
          OlapSplit split =
              holding((OlapSplit) source.next().orElseThrow().splits().get(0), segment);
          samples.add(new Sample(split, conjuncts, true));
          samples.add(new Sample(split, conjuncts, false));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
