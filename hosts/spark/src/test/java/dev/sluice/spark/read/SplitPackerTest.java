package dev.sluice.spark.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.scan.Split;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitPackerTest {
  private final SplitPacker packer = new SplitPacker();

  private record Sized(int id, long sizeBytes, List<String> preferredHosts) implements Split {
    @Override
    public byte[] encode() {
      return ByteBuffer.allocate(4).putInt(id).array();
    }
  }

  @ParameterizedTest
  @CsvSource({"10000,2000,8", "10000,0,320", "64,134217728,64", "3,1000,3", "0,0,1"})
  void tasksHoldEverySplitOnceAndSuitTheCluster(int splits, long bytes, int tasks)
      throws IOException {
    for (int id = 0; id < splits; id++) {
      packer.add(new Sized(id, bytes, List.of()));
    }
    List<SplitPacker.Task> packed = packer.pack(8, 128 << 20);
    assertThat(packed).hasSize(tasks);
    assertThat(
            packed.stream()
                .flatMap(task -> task.splits().stream())
                .map(split -> ByteBuffer.wrap(split).getInt())
                .toList())
        .isEqualTo(IntStream.range(0, splits).boxed().toList());
  }

  @Test
  void taskPrefersTheHostsWithMostOfItsData() throws IOException {
    packer.add(new Sized(0, 1 << 20, List.of("a", "b")));
    packer.add(new Sized(1, 9 << 20, List.of("b", "c")));
    assertThat(packer.pack(1, 128 << 20).get(0).hosts()).containsExactly("b", "c", "a");
  }
}
