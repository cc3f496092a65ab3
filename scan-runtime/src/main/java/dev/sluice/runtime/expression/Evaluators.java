package dev.sluice.runtime.expression;

import static java.util.Objects.requireNonNull;

import dev.sluice.runtime.expression.Expression.Apply;
import dev.sluice.runtime.expression.Expression.Call;
import dev.sluice.runtime.expression.Expression.Compare;
import dev.sluice.runtime.expression.Expression.Input;
import dev.sluice.runtime.expression.Expression.Literal;
import dev.sluice.runtime.filter.NullFlags;
import dev.sluice.runtime.filter.RowFilter;
import dev.sluice.runtime.pipeline.Relay;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.pipeline.Stage;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.StructVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prepares expressions for one lane. */
public final class Evaluators {
  private Evaluators() {}

  /** The evaluator of an expression. */
  public static Evaluator of(Expression expression) {
    if (expression instanceof Input input) {
      return rows -> rows.column(input.index());
    } else if (expression instanceof Literal literal) {
      Vector value = ConstantVector.of(literal.type(), literal.value(), 1).value();
      return rows -> new ConstantVector(value, rows.count());
    } else if (expression instanceof Apply apply) {
      Kernel kernel = (arguments, count) -> apply.function().apply(arguments, count, apply.type());
      return new KernelEvaluator(kernel, arguments(apply), apply.function().isDeterministic());
    } else if (expression instanceof Call call) {
      return ofCall(call);
    }
    return ofTest(expression);
  }

  /** The filter that keeps the rows where a boolean expression is true. */
  public static RowFilter filter(Expression condition) {
    return Conditions.filter(condition, true);
  }

  /** The value of an expression that reads no column. */
  public static @Nullable Object constant(Expression expression) {
    return of(expression).evaluate(Rows.of(new LoadedBatch(1, List.of()))).get(0);
  }

  /** The stage that keeps the rows where a condition is true. */
  public static Stage filtering(Expression condition) {
    return (downstream, memory) -> {
      RowFilter filter = filter(condition);
      return new Relay(downstream) {
        @Override
        public void accept(Rows rows) {
          pass(filter.apply(rows));
        }
      };
    };
  }

  /** The stage that replaces each row's columns, computing each only if it is asked for. */
  public static Stage projecting(List<Expression> columns) {
    return (downstream, memory) -> {
      List<Evaluator> evaluators = all(columns);
      return new Relay(downstream) {
        @Override
        public void accept(Rows rows) {
          pass(new ProjectedRows(rows, evaluators));
        }
      };
    };
  }

  /** The expression, or its cast if its values are not already those of a type. */
  static Expression as(Type type, Expression expression) {
    return expression.type().equals(type)
        ? expression
        : new Call(Operation.CAST, type, List.of(expression));
  }

  static int fieldOf(Call call) {
    return ((Number) requireNonNull(((Literal) call.operands().get(1)).value())).intValue();
  }

  private static List<Evaluator> all(List<Expression> expressions) {
    List<Evaluator> evaluators = new ArrayList<>(expressions.size());
    for (Expression expression : expressions) {
      evaluators.add(of(expression));
    }
    return evaluators;
  }

  private static List<Evaluator> arguments(Apply apply) {
    List<Evaluator> arguments = all(apply.operands());
    List<Expression> varying =
        apply.operands().stream().filter(operand -> !(operand instanceof Literal)).toList();
    if (varying.size() == 1 && varying.get(0).type().kind() == Type.Kind.DATE) {
      int index = apply.operands().indexOf(varying.get(0));
      arguments.set(index, new RangeEncoder(arguments.get(index)));
    }
    return arguments;
  }

  private static Evaluator ofCall(Call call) {
    List<Expression> operands = call.operands();
    Type type = call.type();
    return switch (call.operation()) {
      case AND, OR -> new Connective(call.operation() == Operation.OR, all(operands));
      case NOT ->
          of(
              new Compare(
                  Comparison.Operator.EQUAL, operands.get(0), new Literal(Type.BOOLEAN, false)));
      case IS_NULL, NOT_DISTINCT, LIKE -> ofTest(call);
      case CASE -> Branches.ofCase(type, operands);
      case COALESCE -> Branches.ofCoalesce(type, operands);
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO -> arithmetic(call);
      case NEGATE ->
          arithmetic(
              new Call(
                  Operation.MULTIPLY, type, List.of(operands.get(0), new Literal(Type.INT, -1L))));
      case CAST, TRY_CAST ->
          new KernelEvaluator(
              new Cast(operands.get(0).type(), type, call.operation() == Operation.TRY_CAST),
              all(operands),
              true);
      case FIELD -> field(of(operands.get(0)), fieldOf(call));
    };
  }

  private static Evaluator arithmetic(Call call) {
    Type type = call.type();
    List<Expression> operands = call.operands();
    if (type.isFloating()) {
      List<Expression> doubles =
          operands.stream()
              .map(operand -> operand.type().isFloating() ? operand : as(Type.DOUBLE, operand))
              .toList();
      return new KernelEvaluator(
          new FloatingArithmetic(call.operation(), type), all(doubles), true);
    }
    Kernel kernel =
        new ExactArithmetic(call.operation(), operands.get(0).type(), operands.get(1).type(), type);
    return new KernelEvaluator(kernel, all(operands), true);
  }

  private static Evaluator field(Evaluator structs, int field) {
    return rows -> {
      StructVector flat = (StructVector) structs.evaluate(rows).flatten();
      return flat.fields().get(field).select(Selection.prefix(flat.size()));
    };
  }

  private static Evaluator ofTest(Expression expression) {
    Conditions.Test test = Conditions.test(expression, true);
    List<Evaluator> operands = all(test.operands());
    Booleans result = new Booleans();
    return rows -> {
      List<Vector> values = KernelEvaluator.evaluateAll(operands, rows);
      Selection passed = test.select().apply(values);
      return result.of(passed, rows.count(), test.passesNull() ? NullFlags.ofAny(values) : null);
    };
  }
}
