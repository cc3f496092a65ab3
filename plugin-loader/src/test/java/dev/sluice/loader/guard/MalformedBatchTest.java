package dev.sluice.loader.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.ArrayVector;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.StructVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MalformedBatchTest {
  private static final Type INTS = Type.array(Type.INT);
  private static final Vector TWO_INTS = new LongVector(Type.INT, 2, new long[8], null);

  private static Vector load(Type type, int rowCount, Vector vector) throws IOException {
    Batch batch =
        new Batch() {
          @Override
          public int rowCount() {
            return rowCount;
          }

          @Override
          public Vector load(int column, Selection rows) {
            return vector;
          }
        };
    Scanner scanner =
        new GuardedScanner(
            new Guard("acme", ClassLoader.getSystemClassLoader()),
            () -> Optional.of(batch),
            List.of(new Column("c", type)));
    return scanner.next().orElseThrow().load(0, Selection.prefix(2));
  }

  private static Vector strings(int start, int end) {
    return new BytesVector(
        Type.STRING, 2, new byte[4], new int[] {0, start}, new int[] {4, end}, null);
  }

  private static Vector arrays(int end, Vector elements, boolean[] nulls) {
    return new ArrayVector(INTS, 2, new int[] {0, 1}, new int[] {1, end}, elements, nulls);
  }

  static Stream<Arguments> malformed() {
    Type pair = Type.struct(List.of(new Column("a", Type.INT), new Column("b", Type.INT)));
    return Stream.of(
        arguments(Type.INT, ConstantVector.of(Type.INT, 1, 3), "3 values for 2 rows"),
        arguments(Type.DATE, TWO_INTS, "INT values for the type DATE"),
        arguments(
            Type.decimal(9, 2),
            new LongVector(Type.decimal(9, 3), 2, new long[2], null),
            "DECIMAL(9,3) values"),
        arguments(Type.INT, new DictionaryVector(TWO_INTS, 2, new int[] {0, 2}), "an id outside"),
        arguments(Type.INT, new DictionaryVector(TWO_INTS, 2, new int[] {-1, 0}), "an id outside"),
        arguments(Type.STRING, strings(2, 5), "a range outside"),
        arguments(Type.STRING, strings(3, 2), "a range outside"),
        arguments(Type.STRING, strings(-1, 2), "a range outside"),
        arguments(Type.STRING, strings(1, Integer.MIN_VALUE), "a range outside"),
        arguments(Type.STRING, strings(Integer.MAX_VALUE, -5), "a range outside"),
        arguments(
            Type.STRING, new DictionaryVector(strings(2, 5), 2, new int[2]), "a range outside"),
        arguments(INTS, arrays(3, TWO_INTS, null), "a range outside its elements"),
        arguments(INTS, arrays(2, strings(0, 0), null), "STRING values for the type INT"),
        arguments(pair, new StructVector(pair, 2, List.of(TWO_INTS), null), "1 fields"));
  }

  @ParameterizedTest
  @MethodSource("malformed")
  void aMalformedVectorFailsUnderThePluginsName(Type type, Vector vector, String fault) {
    assertThatThrownBy(() -> load(type, 2, vector))
        .isInstanceOf(SluiceException.class)
        .hasMessageContainingAll("Plugin acme", fault, "in column c");
  }

  @Test
  void aNegativeRowCountFails() {
    assertThatThrownBy(() -> load(Type.INT, -1, TWO_INTS))
        .hasMessageContainingAll("Plugin acme", "rowCount() returned -1");
  }

  @Test
  void whatTheContractAllowsPassesAsItIs() throws IOException {
    Vector meaninglessRangeAtNull = arrays(99, TWO_INTS, new boolean[] {false, true});
    Vector emptyAtTheEnd = strings(4, 4);

    assertThat(load(INTS, 2, meaninglessRangeAtNull)).isSameAs(meaninglessRangeAtNull);
    assertThat(load(Type.varchar(9), 2, emptyAtTheEnd)).isSameAs(emptyAtTheEnd);
  }
}
