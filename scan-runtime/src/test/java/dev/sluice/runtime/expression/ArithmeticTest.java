package dev.sluice.runtime.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.runtime.RandomColumns;
import dev.sluice.runtime.expression.Expression.Call;
import dev.sluice.runtime.expression.Expression.Compare;
import dev.sluice.runtime.expression.Expression.Input;
import dev.sluice.runtime.expression.Expression.Literal;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Exact numbers, against BigDecimal. */
class ArithmeticTest {
  private static final List<Type> TYPES =
      List.of(
          Type.TINYINT,
          Type.INT,
          Type.BIGINT,
          Type.BIGINT,
          Type.decimal(12, 2),
          Type.decimal(18, 6),
          Type.decimal(19, 0),
          Type.decimal(38, 4),
          Type.decimal(38, 25));
  private static final Object FAILS = "fails";

  private final Random random = new Random(5);
  private final RandomColumns data = new RandomColumns(random);

  @ParameterizedTest
  @EnumSource(names = {"ADD", "SUBTRACT", "MULTIPLY", "DIVIDE", "MODULO", "NEGATE", "CAST"})
  void resultsAreExactOrAnError(Operation operation) {
    int answered = 0;
    for (int round = 0; round < 1500; round++) {
      List<Type> types = List.of(data.oneOf(TYPES), data.oneOf(TYPES));
      Type type = data.oneOf(TYPES);
      Expression right = operand(types.get(1));
      boolean unary = operation == Operation.NEGATE || operation == Operation.CAST;
      Expression left = new Input(0, types.get(0));
      Expression call = new Call(operation, type, unary ? List.of(left) : List.of(left, right));
      Evaluator evaluator = Evaluators.of(call);
      for (LoadedBatch batch : data.batches(types, 3, 6)) {
        List<Object> expected = new ArrayList<>();
        for (List<Object> row : RandomColumns.rows(List.of(batch))) {
          Object second =
              unary ? (Object) 1L : right instanceof Literal literal ? literal.value() : row.get(1);
          expected.add(
              row.get(0) == null || second == null
                  ? null
                  : expected(operation, number(row.get(0)), number(second), type));
        }
        if (expected.contains(FAILS)) {
          assertThatThrownBy(() -> evaluator.evaluate(Rows.of(batch)))
              .isInstanceOf(SluiceException.class)
              .hasMessageFindingMatch("range|by zero");
        } else {
          assertThat(RandomColumns.list(evaluator.evaluate(Rows.of(batch))))
              .as("%s of %s", call, RandomColumns.rows(List.of(batch)))
              .isEqualTo(expected);
          answered++;
        }
      }
    }
    assertThat(answered).isGreaterThan(1500);
  }

  @Test
  void numbersOfAnyTwoTypesCompareExactly() {
    for (int round = 0; round < 2000; round++) {
      List<Type> types = List.of(data.oneOf(TYPES), data.oneOf(TYPES));
      Comparison.Operator operator = data.oneOf(List.of(Comparison.Operator.values()));
      Expression first = operand(types.get(1));
      Evaluator evaluator = Evaluators.of(new Compare(operator, first, new Input(0, types.get(0))));
      for (LoadedBatch batch : data.batches(types, 2, 10)) {
        List<Object> expected = new ArrayList<>();
        for (List<Object> row : RandomColumns.rows(List.of(batch))) {
          Object left = first instanceof Literal literal ? literal.value() : row.get(1);
          expected.add(
              (left == null || row.get(0) == null)
                  ? null
                  : operator.holds(number(left).compareTo(number(row.get(0)))));
        }
        assertThat(RandomColumns.list(evaluator.evaluate(Rows.of(batch)))).isEqualTo(expected);
      }
    }
  }

  private Expression operand(Type type) {
    return random.nextInt(3) == 0
        ? new Literal(type, data.values(type, 1).get(0))
        : new Input(1, type);
  }

  private static BigDecimal number(Object value) {
    return new BigDecimal(value.toString());
  }

  private static Object expected(Operation operation, BigDecimal a, BigDecimal b, Type type) {
    try {
      BigDecimal result =
          switch (operation) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE ->
                type.isInteger()
                    ? a.divideToIntegralValue(b)
                    : a.divide(b, type.scale(), RoundingMode.HALF_UP);
            case MODULO -> a.remainder(b);
            case NEGATE -> a.negate();
            default -> a;
          };
      return ValueText.parse(
              type, result.setScale(type.scale(), RoundingMode.HALF_UP).toPlainString())
          .orElse(FAILS);
    } catch (ArithmeticException e) {
      return FAILS;
    }
  }
}
