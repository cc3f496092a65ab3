package dev.sluice.runtime.expression;

import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import java.util.List;

/** Writes expressions as SQL, for plans. */
final class ExpressionText {
  private ExpressionText() {}

  static String of(Expression expression, List<String> names) {
    List<String> parts = expression.operands().stream().map(operand -> of(operand, names)).toList();
    if (expression instanceof Expression.Input input) {
      return names.get(input.index());
    } else if (expression instanceof Expression.Literal literal) {
      return literal.value() == null ? "NULL" : literal(literal.type(), literal.value());
    } else if (expression instanceof Expression.Compare compare) {
      return infix(compare.operator().symbol(), parts);
    } else if (expression instanceof Expression.Satisfies satisfies) {
      ColumnPredicate predicate = satisfies.predicate();
      return parts.get(0) + predicate.toString().substring(predicate.column().name().length());
    } else if (expression instanceof Expression.Apply apply) {
      return apply.function().name() + "(" + String.join(", ", parts) + ")";
    }
    Expression.Call call = (Expression.Call) expression;
    return switch (call.operation()) {
      case AND, OR -> infix(call.operation().name(), parts);
      case NOT -> "NOT " + parts.get(0);
      case IS_NULL -> parts.get(0) + " IS NULL";
      case NOT_DISTINCT -> infix("IS NOT DISTINCT FROM", parts);
      case CASE -> branches(parts);
      case COALESCE -> "COALESCE(" + String.join(", ", parts) + ")";
      case ADD -> infix("+", parts);
      case SUBTRACT -> infix("-", parts);
      case MULTIPLY -> infix("*", parts);
      case DIVIDE -> infix("/", parts);
      case MODULO -> infix("%", parts);
      case NEGATE -> "-(" + parts.get(0) + ")";
      case CAST, TRY_CAST -> call.operation() + "(" + parts.get(0) + " AS " + call.type() + ")";
      case LIKE ->
          parts.get(0) + " LIKE " + String.join(" ESCAPE ", parts.subList(1, parts.size()));
      case FIELD ->
          parts.get(0)
              + "."
              + call.operands().get(0).type().fields().get(Evaluators.fieldOf(call)).name();
    };
  }

  private static String literal(Type type, Object value) {
    boolean bulky = type.isNested() || type.kind() == Type.Kind.BITMAP;
    return bulky ? type + "(...)" : ValueText.literal(type, value);
  }

  private static String infix(String symbol, List<String> parts) {
    return "(" + String.join(" " + symbol + " ", parts) + ")";
  }

  private static String branches(List<String> parts) {
    StringBuilder text = new StringBuilder("CASE");
    for (int i = 0; i < parts.size(); i++) {
      text.append(i % 2 == 1 ? " THEN " : i + 1 < parts.size() ? " WHEN " : " ELSE ")
          .append(parts.get(i));
    }
    return text + " END";
  }
}
