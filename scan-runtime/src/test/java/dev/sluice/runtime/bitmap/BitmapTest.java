package dev.sluice.runtime.bitmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.predicate.IntegerSet;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

class BitmapTest {
  private final Random random = new Random(3);

  @ParameterizedTest
  @ValueSource(longs = {0, (1L << 32) - 5000, Long.MAX_VALUE - 20_000})
  void bothFormsAgreeWithASortedSet(long origin) {
    TreeSet<Long> expected = new TreeSet<>();
    random.longs(200, origin, origin + 10_000).forEach(expected::add);
    expected.add(origin + 19_000);
    Bitmap bitmap = new Bitmap();
    expected.forEach(bitmap::add);
    IntegerSet flat = FlatBitmap.ifSmall(bitmap, bytes -> {});

    assertThat(flat).isInstanceOf(FlatBitmap.class);
    for (IntegerSet set : List.of(bitmap, flat)) {
      assertThat(set.size()).isEqualTo(expected.size());
      LongStream.concat(
              LongStream.range(origin - 70, origin + 20_000),
              LongStream.of(Long.MIN_VALUE, -1, Long.MAX_VALUE))
          .forEach(
              value -> {
                assertThat(set.contains(value)).isEqualTo(expected.contains(value));
                assertThat(set.ceiling(value))
                    .isEqualTo(Objects.requireNonNullElse(expected.ceiling(value), -1L));
              });
    }
  }

  @Test
  void bytesAreInThePortableFormatOfRoaringItself() throws IOException {
    long[] members = {0, 7, 1L << 31, (1L << 40) + 3, Long.MAX_VALUE};
    Bitmap bitmap = new Bitmap();
    Arrays.stream(members).forEach(bitmap::add);
    byte[] bytes = bitmap.toBytes();
    Roaring64NavigableMap other = new Roaring64NavigableMap();
    other.deserializePortable(new DataInputStream(new ByteArrayInputStream(bytes)));

    assertThat(other.toArray()).isEqualTo(members);
    assertThat(Bitmap.read(bytes, 0, bytes.length).toBytes()).isEqualTo(bytes);
    assertThatThrownBy(() -> Bitmap.read(bytes, 0, bytes.length - 1))
        .hasMessageContaining("Roaring format");
  }
}
