package dev.sluice.hive.split;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.hive.TestCatalog;
import dev.sluice.hive.acid.AcidFile;
import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.metastore.PartitionNames;
import dev.sluice.hive.metastore.ValidIds;
import dev.sluice.hive.table.FileLayout;
import dev.sluice.spi.SluiceException;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** The bytes of splits. The class is also a Jazzer target, whose input edits a valid split. */
public class SplitCodecTest {
  private static final FileEntry FILE = FileEntry.file(Location.parse("s3://b/p=1/a 5%"), 900, "v");
  private static final AcidFile ACID =
      new AcidFile(
          new AcidFile.Origin(1, 2, 3),
          true,
          new AcidFile.Window(
              new ValidIds(9, new TreeSet<>(Set.of(4L)), new TreeSet<>(Set.of(5L))), 2),
          List.of(FILE));
  private static final SplitPartition PARTITION =
      new SplitPartition(
          new FileLayout(
              new FileFormat(
                  FileFormat.Kind.TEXT, Map.of("field.delim", "\t", "my.password", "sesame")),
              TestCatalog.columns("a decimal(5,2), `b c` map<string,struct<`x,y`:int>>")),
          TestCatalog.columns("day date, amount decimal(9,1), name char(3)"),
          List.of("2024-01-31", "1.5", PartitionNames.NULL_VALUE));
  private static final HiveSplit SPLIT =
      new HiveSplit(new TableFile(FILE, PARTITION, ACID), 100, 800);

  /** Takes edits of three bytes: a place and a value. Odd lengths also cut the split short. */
  public static void fuzzerTestOneInput(byte[] edits) throws IOException {
    byte[] bytes = SPLIT.encode();
    ByteBuffer in = ByteBuffer.wrap(edits);
    while (in.remaining() >= 3) {
      bytes[in.getChar() % bytes.length] = in.get();
    }
    int length = in.remaining() == 2 ? in.getChar() % bytes.length : bytes.length;
    try {
      HiveSplit split = SplitCodec.decode(Arrays.copyOf(bytes, length));
      assertThat(split.start() + split.length()).isBetween(1L, split.file().entry().length());
    } catch (SluiceException e) {
      assertThat(e.kind()).isEqualTo(SluiceException.Kind.CORRUPT_DATA);
    }
  }

  @Test
  void splitSurvivesItsBytesWithoutTheTablesSecrets() throws IOException {
    byte[] bytes = SPLIT.encode();
    assertThat(SplitCodec.decode(bytes)).usingRecursiveComparison().isEqualTo(SPLIT);
    assertThat(new String(bytes, UTF_8)).doesNotContain("sesame");
  }

  @Test
  void damagedBytesAreASplitOrACleanError() throws IOException {
    Random random = new Random(3);
    for (int round = 0; round < 10_000; round++) {
      byte[] edits = new byte[2 + random.nextInt(8)];
      random.nextBytes(edits);
      fuzzerTestOneInput(edits);
    }
  }
}
