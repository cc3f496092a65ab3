package dev.sluice.olap.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PackedIdsTest {
  @Test
  void everyWidthAndLengthReadsBackWholeAndRowByRow() {
    Random random = new Random(1);
    PackedIds page = new PackedIds();
    for (int width = 0; width <= 16; width++) {
      for (int count : new int[] {1024, 1, 2, 33, 1023, 1024}) {
        int base = random.nextInt(65_537 - (1 << width));
        int[] ids = random.ints(count, base, base + (1 << width)).toArray();
        Encoder out = new Encoder();
        PackedIds.write(out, ids, 0, count);

        page.open(Decoder.ofFrame(out.toFrame()), count, 65_536);

        assertThat(IntStream.range(0, count).map(page::get).toArray()).isEqualTo(ids);
        assertThat(Arrays.copyOf(page.all(), count)).isEqualTo(ids);
      }
    }
  }
}
