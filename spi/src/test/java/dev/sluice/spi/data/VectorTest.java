package dev.sluice.spi.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VectorTest {
  private final Random random = new Random(3);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "BIGINT",
        "DOUBLE",
        "STRING",
        "DECIMAL(38,2)",
        "DATE",
        "ARRAY<STRING>",
        "MAP<BIGINT, ARRAY<DOUBLE>>",
        "STRUCT<a DECIMAL(38,2), b STRUCT<c STRING>>"
      })
  void everyFormOfAVectorHoldsTheSameValues(String typeName) {
    Type type = Type.parse(typeName);
    for (int round = 0; round < 50; round++) {
      List<Object> values =
          Stream.generate(() -> nullable(type)).limit(1 + random.nextInt(40)).toList();
      VectorBuilder builder = VectorBuilder.of(type, random.nextInt(3));
      values.forEach(builder::append);
      Vector flat = builder.build();
      builder.append(value(type)).appendNull();
      assertThat(objects(flat)).isEqualTo(values);

      int[] rows = random.ints(random.nextInt(60), 0, values.size()).toArray();
      List<Object> gathered = Arrays.stream(rows).mapToObj(values::get).toList();
      for (Vector vector :
          List.of(flat.gather(rows, rows.length), new DictionaryVector(flat, rows.length, rows))) {
        assertThat(objects(vector)).isEqualTo(gathered);
        assertThat(objects(vector.flatten())).isEqualTo(gathered);
        assertThat(objects(vector.copy())).isEqualTo(gathered);
        assertThat(objects(VectorBuilder.of(type, 0).appendAll(vector).build()))
            .isEqualTo(gathered);
      }
      assertThat(objects(ConstantVector.of(type, values.get(0), 3).flatten()))
          .isEqualTo(Collections.nCopies(3, values.get(0)));
    }
  }

  @Test
  void copyOutlivesTheArraysThatAScannerReuses() {
    byte[] page = "abcd".getBytes(UTF_8);
    Vector copy =
        new BytesVector(Type.STRING, 2, page, new int[] {0, 2}, new int[] {2, 4}, null).copy();
    Arrays.fill(page, (byte) 'x');
    assertThat(objects(copy)).containsExactly("ab", "cd");
  }

  @Test
  void malformedVectorsAndBatchesCannotBeMade() {
    assertThatThrownBy(() -> new LongVector(Type.BIGINT, 2, new long[1], null))
        .hasMessageContaining("shorter array");
    assertThatThrownBy(() -> new LongVector(Type.STRING, 1, new long[1], null))
        .hasMessageContaining("STRING");
    assertThatThrownBy(() -> new LoadedBatch(2, List.of(ConstantVector.of(Type.INT, 1, 3))))
        .hasMessageContaining("column of 3");
  }

  private static List<Object> objects(Vector vector) {
    return IntStream.range(0, vector.size()).mapToObj(vector::get).toList();
  }

  private Object nullable(Type type) {
    return random.nextInt(4) == 0 ? null : value(type);
  }

  private Object value(Type type) {
    return switch (type.kind()) {
      case BIGINT -> random.nextLong();
      case DOUBLE -> random.nextGaussian();
      case VARCHAR -> "é😀".repeat(random.nextInt(9));
      case DECIMAL -> new BigDecimal(new BigInteger(random.nextInt(8) == 0 ? 100 : 40, random), 2);
      case DATE -> LocalDate.ofEpochDay(random.nextInt(99_999));
      case ARRAY ->
          Stream.generate(() -> nullable(type.child(0))).limit(random.nextInt(4)).toList();
      case MAP -> Collections.singletonMap(value(type.child(0)), nullable(type.child(1)));
      default -> type.fields().stream().map(field -> nullable(field.type())).toList();
    };
  }
}
