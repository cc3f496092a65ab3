package dev.sluice.olap.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PackedLongsTest {
  @Test
  void everyWidthReadsBackFromAnyPlace() {
    Random random = new Random(1);
    for (int width = 0; width <= Long.SIZE; width++) {
      long base = random.nextLong();
      int shift = Long.SIZE - width;
      long[] values =
          LongStream.generate(
                  () -> shift == Long.SIZE ? base : base + (random.nextLong() >>> shift))
              .limit(1 + random.nextInt(200))
              .toArray();
      Encoder out = new Encoder();
      PackedLongs.write(out, values, 0, values.length);
      Decoder in = Decoder.ofFrame(out.writeByte(42).toFrame());
      PackedLongs run = new PackedLongs().open(in, values.length);

      assertThat(in.readByte()).isEqualTo(42);
      for (int from = 0; from < values.length; from++) {
        long[] longs = new long[values.length];
        run.read(from, values.length, longs, from);
        assertThat(run.get(from)).isEqualTo(values[from]);
        assertThat(Arrays.equals(longs, from, values.length, values, from, values.length))
            .as("width %d", width)
            .isTrue();
      }
    }
  }

  @Test
  void takesOnlyTheBitsThatTheSpreadNeeds() {
    Encoder out = new Encoder();
    PackedLongs.write(
        out, LongStream.range(0, 1024).map(n -> 1_000_000 + n % 8).toArray(), 0, 1024);
    assertThat(out.size()).isEqualTo(3 + 1 + 1024 * 3 / 8);
  }
}
