package dev.sluice.runtime.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.runtime.RandomColumns;
import dev.sluice.runtime.expression.Expression.Apply;
import dev.sluice.runtime.expression.Expression.Call;
import dev.sluice.runtime.expression.Expression.Compare;
import dev.sluice.runtime.expression.Expression.Input;
import dev.sluice.runtime.expression.Expression.Literal;
import dev.sluice.runtime.filter.RowFilter;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import dev.sluice.spi.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvaluatorsTest {
  private final Random random = new Random(7);
  private final RandomColumns data = new RandomColumns(random);

  @Test
  void logicAndBranchesAgreeWithARowByRowInterpreter() {
    for (int round = 0; round < 1500; round++) {
      Expression expression =
          expression(random.nextBoolean() ? Type.BOOLEAN : data.oneOf(RandomColumns.SCALARS), 3);
      Evaluator evaluator = Evaluators.of(expression);
      RowFilter filter =
          expression.type().equals(Type.BOOLEAN) ? Evaluators.filter(expression) : null;
      for (LoadedBatch batch : data.batches(RandomColumns.SCALARS, 3, 20)) {
        List<Object> expected =
            RandomColumns.rows(List.of(batch)).stream()
                .map(row -> interpret(expression, row))
                .toList();
        assertThat(RandomColumns.list(evaluator.evaluate(Rows.of(batch))))
            .as("%s", expression)
            .isEqualTo(expected);
        if (filter != null) {
          Selection passed = filter.select(Rows.of(batch));
          assertThat(Arrays.copyOf(passed.rows(), passed.size()))
              .isEqualTo(
                  IntStream.range(0, expected.size())
                      .filter(row -> Objects.equals(expected.get(row), true))
                      .toArray());
        }
      }
    }
  }

  @Test
  void aBranchOrAnUnusedDictionaryEntryRaisesNoError() {
    Expression x = new Input(0, Type.INT);
    Expression quotient =
        new Call(Operation.DIVIDE, Type.INT, List.of(new Literal(Type.INT, 10L), x));
    Expression guarded =
        new Call(
            Operation.CASE,
            Type.INT,
            List.of(
                new Compare(Comparison.Operator.GREATER, x, new Literal(Type.INT, 0L)), quotient));
    Vector entries = new LongVector(Type.INT, 2, new long[] {0, 5}, null);

    assertThat(evaluate(guarded, entries)).containsExactly(null, 2L);
    assertThat(evaluate(quotient, new DictionaryVector(entries, 3, new int[] {1, 1, 1})))
        .containsExactly(2L, 2L, 2L);
    assertThatThrownBy(() -> evaluate(quotient, entries)).hasMessageContaining("Division by zero");
  }

  @Test
  void aFunctionRunsOnceForADictionary() {
    List<Integer> calls = new ArrayList<>();
    VectorFunction identity =
        new VectorFunction() {
          @Override
          public String name() {
            return "identity";
          }

          @Override
          public Vector apply(List<Vector> arguments, int rows, Type type) {
            calls.add(rows);
            return arguments.get(0);
          }
        };
    Evaluator evaluator =
        Evaluators.of(new Apply(identity, Type.INT, List.of(new Input(0, Type.INT))));
    Vector entries = new LongVector(Type.INT, 2, new long[] {4, 5}, null);
    for (int batch = 0; batch < 3; batch++) {
      Vector ids = new DictionaryVector(entries, 100, new int[100]);
      assertThat(evaluator.evaluate(Rows.of(new LoadedBatch(100, List.of(ids)))).get(99))
          .isEqualTo(4L);
    }
    assertThat(calls).containsExactly(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          STRING; 12; INT; 12
          STRING; 1x; INT;
          STRING; 300; TINYINT;
          STRING; 中文字; VARCHAR(2); 中文
          STRING; 'a  '; CHAR(5); a
          DOUBLE; 2.5; INT; 3
          DOUBLE; -2.5; INT; -3
          DOUBLE; NaN; BIGINT;
          DOUBLE; 1e19; BIGINT;
          DOUBLE; 1e300; FLOAT;
          FLOAT; 0.1; DECIMAL(12,10); 0.1000000000
          DECIMAL(38,2); 123456789012345678901.25; DOUBLE; 1.2345678901234568E20
          DECIMAL(5,2); 0.07; DOUBLE; 0.07
          DECIMAL(5,2); 1.50; STRING; 1.50
          INT; 2; BOOLEAN; true
          BOOLEAN; true; INT; 1
          TIMESTAMP; 1969-12-31 23:59:59.5; DATE; 1969-12-31
          DATE; 2024-02-29; TIMESTAMP; 2024-02-29 00:00:00
          DATE; +999999-01-01; TIMESTAMP;
          """)
  void castsGiveTheValueOrFailAndTryCastsNull(
      String from, String text, String to, String expected) {
    Type target = Type.parse(to);
    List<Expression> operand =
        List.of(
            new Literal(Type.parse(from), ValueText.parse(Type.parse(from), text).orElseThrow()));
    Expression cast = new Call(Operation.CAST, target, operand);
    if (expected == null) {
      assertThatThrownBy(() -> Evaluators.constant(cast))
          .hasMessageContaining("Cannot cast")
          .hasMessageContaining("TRY_CAST");
      assertThat(Evaluators.constant(new Call(Operation.TRY_CAST, target, operand))).isNull();
    } else {
      assertThat(ValueText.format(target, Evaluators.constant(cast))).isEqualTo(expected);
    }
  }

  private static List<Object> evaluate(Expression expression, Vector column) {
    return RandomColumns.list(
        Evaluators.of(expression)
            .evaluate(Rows.of(new LoadedBatch(column.size(), List.of(column)))));
  }

  private Expression expression(Type type, int depth) {
    Type other = data.oneOf(RandomColumns.SCALARS);
    Function<Type, Expression> of = wanted -> expression(wanted, depth - 1);
    return switch (random.nextInt(depth == 0 ? 3 : type.equals(Type.BOOLEAN) ? 12 : 5)) {
      case 0 -> new Literal(type, data.values(type, 1).get(0));
      case 1, 2 -> new Input(RandomColumns.SCALARS.indexOf(type), type);
      case 3 ->
          new Call(
              Operation.CASE,
              type,
              Stream.of(Type.BOOLEAN, type, Type.BOOLEAN, type, type).map(of).toList());
      case 4 -> new Call(Operation.COALESCE, type, Stream.of(type, type, type).map(of).toList());
      case 5, 6 ->
          new Call(
              data.oneOf(List.of(Operation.AND, Operation.OR)),
              type,
              Stream.of(type, type, type).map(of).toList());
      case 7 -> new Call(Operation.NOT, type, List.of(of.apply(type)));
      case 8 -> new Call(Operation.IS_NULL, type, List.of(of.apply(other)));
      case 9 -> new Call(Operation.NOT_DISTINCT, type, List.of(of.apply(other), of.apply(other)));
      default ->
          new Compare(
              data.oneOf(List.of(Comparison.Operator.values())), of.apply(other), of.apply(other));
    };
  }

  private static Object interpret(Expression expression, List<Object> row) {
    List<Object> values =
        new ArrayList<>(
            expression.operands().stream().map(operand -> interpret(operand, row)).toList());
    if (expression instanceof Input input) {
      return row.get(input.index());
    } else if (expression instanceof Literal literal) {
      return literal.value();
    } else if (expression instanceof Compare compare) {
      return values.contains(null)
          ? null
          : compare.operator().holds(Values.compare(values.get(0), values.get(1)));
    }
    Operation operation = ((Call) expression).operation();
    boolean isOr = operation == Operation.OR;
    return switch (operation) {
      case AND, OR ->
          values.contains(isOr) ? (Object) isOr : values.contains(null) ? null : (Object) !isOr;
      case NOT -> values.get(0) == null ? null : !(Boolean) values.get(0);
      case IS_NULL -> values.get(0) == null;
      case NOT_DISTINCT -> RandomColumns.NULLS_LAST.compare(values.get(0), values.get(1)) == 0;
      case COALESCE -> values.stream().filter(Objects::nonNull).findFirst().orElse(null);
      default ->
          values.get(
              Objects.equals(values.get(0), true)
                  ? 1
                  : Objects.equals(values.get(2), true) ? 3 : 4);
    };
  }
}
