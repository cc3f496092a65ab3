package dev.sluice.olap.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.olap.Accounts;
import dev.sluice.olap.column.StoredForm;
import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.Encoder;
import dev.sluice.olap.file.Extent;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.olap.schema.Tablet;
import dev.sluice.olap.segment.SegmentRef;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

/**
 * Any bytes, read as a version and the edits after it, give a sound manifest or a clean error. The
 * class is also a target for Jazzer.
 */
public class ManifestFuzzTest {
  /** Jazzer's entry point. */
  public static void fuzzerTestOneInput(byte[] bytes) {
    decodes(bytes);
  }

  /** Writes the seed of a Jazzer corpus into a folder. */
  public static void main(String[] arguments) throws IOException {
    Files.write(Path.of(arguments[0], "seed"), seed());
  }

  @Test
  void damagedEditsGiveASoundManifestOrACleanError() throws IOException {
    byte[] seed = seed();
    assertThat(decodes(seed)).isTrue();
    Random random = new Random(3);
    int errors = 0;
    for (int round = 0; round < 5000; round++) {
      byte[] bytes = seed.clone();
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(round % 2 == 0 ? 4 : 256);
      errors += decodes(bytes) ? 0 : 1;
    }
    assertThat(errors).isGreaterThan(1000);
  }

  private static boolean decodes(byte[] bytes) {
    Manifest manifest;
    try {
      Decoder in =
          new Decoder(Arrays.copyOf(bytes, bytes.length + Decoder.PADDING), 0, bytes.length);
      manifest = Manifest.of("0".repeat(16), Edit.read(in, Optional.empty()), Map.of());
      while (in.remaining() > 0) {
        manifest = manifest.after(Edit.read(in, Optional.of(manifest.schema())));
      }
    } catch (RuntimeException e) {
      // The reader of a manifest's file reports each of these as damage to it.
      return false;
    }
    Manifest read = manifest;
    assertThat(
            read.tablets().stream()
                .flatMap(tablet -> read.segments(tablet).stream())
                .mapToLong(SegmentRef::id)
                .sorted()
                .toArray())
        .isEqualTo(read.segments().stream().mapToLong(SegmentRef::id).toArray());
    assertThat(read.liveRows())
        .isNotNegative()
        .isEqualTo(read.segments().stream().mapToLong(SegmentRef::liveRows).sum());
    assertThat(read.files())
        .containsExactlyInAnyOrderElementsOf(
            read.segments().stream()
                .flatMap(segment -> segment.files().stream())
                .distinct()
                .toList());
    return true;
  }

  private static byte[] seed() throws IOException {
    TableSchema schema =
        TableSchema.of(
            Accounts.DEFINITION
                .withIndexes(List.of(new Index("i", "note", Index.Kind.BITMAP, Optional.empty())))
                .withPartitioning(
                    new Partitioning.ByRange(
                        "id", List.of(new Partitioning.Range("p", Optional.of("9"))))));
    Manifest manifest = Manifest.empty(schema);
    Encoder out = manifest.whole().write(new Encoder(), schema);
    for (TableStore.Change change :
        List.<TableStore.Change>of(
            draft ->
                draft.addRun(
                    List.of(
                        segment(new Extent("a-1-b.seg", 0, 9)),
                        segment(Extent.holding(new byte[3])))),
            draft -> draft.addRun(List.of(segment(new Extent("a-2-b.cold", 0, 9)))),
            draft -> draft.mark(3, RoaringBitmap.bitmapOf(1)),
            draft -> draft.mark(2, RoaringBitmap.bitmapOfRange(0, 5)),
            draft -> draft.setSchema(schema.withIndexes(List.of())))) {
      Draft draft = new Draft(manifest, List.of());
      change.apply(draft);
      draft.toEdit().write(out, draft.schema());
      manifest = manifest.after(draft.toEdit());
    }
    return Arrays.copyOf(out.array(), out.size());
  }

  private static SegmentRef segment(Extent extent) {
    Vector bounds = StoredForm.storeKeys(Type.BIGINT, List.of(1L, 7L));
    return new SegmentRef(
        0,
        0,
        new Tablet(0, 1),
        5,
        40,
        extent,
        Map.of("2:BITMAP", extent),
        bounds,
        new RoaringBitmap());
  }
}
