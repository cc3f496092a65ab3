package dev.sluice.olap;

import dev.sluice.olap.encoding.Decoder;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.runtime.scan.SplitReader;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Split;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * A Jazzer target for segments, manifests and split bytes. An input is a byte that chooses among
 * them, and then edits of three bytes: a place and a value. The checksums are mended afterwards, so
 * that the damage reaches the decoders. Anything but rows or a {@link SluiceException} is a
 * finding.
 */
public final class FormatFuzzer {
  private static final List<List<Predicate>> CONJUNCTS =
      List.of(
          List.of(),
          List.of(
              new In(SampleRows.NAME, List.of("name1", "name22", "name99")),
              TestCatalog.less(SampleRows.NUMBER, 50L)),
          List.of(
              TestCatalog.less(SampleRows.NAME, "name8"),
              TestCatalog.less(SampleRows.COLOR, "color2")));
  private static final FormatFuzzer INSTANCE = new FormatFuzzer();

  private final TestCatalog catalog;
  private final List<Path> files;
  private final List<byte[]> originals = new ArrayList<>();
  private final List<List<Integer>> frameEnds = new ArrayList<>();

  private FormatFuzzer() {
    try {
      Path directory =
          Files.createTempDirectory(Files.createDirectories(Path.of("target")), "fuzz")
              .toAbsolutePath();
      catalog = new TestCatalog(directory);
      catalog.create(SampleRows.DEFINITION);
      catalog.insert(SampleRows.rows(0, 100));
      catalog.delete(TestCatalog.less(SampleRows.NUMBER, 2L));
      files = List.of(catalog.dataFiles().get(0), directory.resolve("schemas/s/t"));
      for (Path file : files) {
        originals.add(Files.readAllBytes(file));
      }
      try (TestCatalog.Statement statement = catalog.begin();
          ScanNode scan = statement.plan(statement.columns(), CONJUNCTS.get(1))) {
        originals.add(firstSplit(scan).encode());
      }
      originals.forEach(bytes -> frameEnds.add(frameEnds(bytes)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    if (input.length > 0) {
      INSTANCE.run((input[0] & 0xFF) % 3, CONJUNCTS.get((input[0] & 0xFF) / 3 % 3), input);
    }
  }

  private void run(int target, List<Predicate> conjuncts, byte[] edits) throws IOException {
    byte[] damaged = damage(target, edits);
    for (int file = 0; file < files.size(); file++) {
      Files.write(files.get(file), file == target ? damaged : originals.get(file));
    }
    catalog.reopen();
    try (TestCatalog.Statement statement = catalog.begin()) {
      ScanRequest request =
          ScanRequest.of(TestCatalog.TABLE, SampleRows.DEFINITION.columns(), conjuncts);
      Split split =
          target == 2
              ? catalog.connector().decodeSplit(damaged)
              : firstSplit(
                  statement.execution.scan(catalog.connector(), statement.table(), request));
      try (SplitReader reader =
          statement.execution.reader(catalog.connector(), request, List.of(), Rows::own)) {
        if (split != null) {
          reader.open(split);
        }
        while (reader.isReading()) {
          reader.readBatch();
        }
      }
    } catch (SluiceException e) {
      if (e.kind() == SluiceException.Kind.INTERNAL
          || e.kind() == SluiceException.Kind.LIMIT_EXCEEDED) {
        throw e;
      }
    }
  }

  private static Split firstSplit(ScanNode scan) {
    try {
      return scan.assignSplits().fetch(0, 1).stream().findFirst().orElse(null);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private byte[] damage(int target, byte[] edits) {
    byte[] bytes = originals.get(target).clone();
    for (int at = 1; at + 2 < edits.length; at += 3) {
      bytes[(ByteBuffer.wrap(edits).getShort(at) & 0xFFFF) % bytes.length] = edits[at + 2];
    }
    int start = 0;
    for (int end : frameEnds.get(target)) {
      CRC32C crc = new CRC32C();
      crc.update(bytes, start, end - start);
      ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(end, (int) crc.getValue());
      start = end + Decoder.CHECKSUM_BYTES;
    }
    return bytes;
  }

  /** Where the checksums lie: wherever one matches the bytes since the last. */
  private static List<Integer> frameEnds(byte[] bytes) {
    List<Integer> ends = new ArrayList<>();
    ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    CRC32C crc = new CRC32C();
    for (int at = 0; at + Decoder.CHECKSUM_BYTES < bytes.length; ) {
      crc.update(bytes[at++]);
      if (words.getInt(at) == (int) crc.getValue()) {
        ends.add(at);
        at += Decoder.CHECKSUM_BYTES;
        crc.reset();
      }
    }
    return ends;
  }
}
