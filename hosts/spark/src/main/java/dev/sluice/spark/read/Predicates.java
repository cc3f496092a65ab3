package dev.sluice.spark.read;

import dev.sluice.spark.function.MatchFunction;
import dev.sluice.spark.value.SparkTypes;
import dev.sluice.spark.value.SparkValues;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.GeneralScalarExpression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.UserDefinedScalarFunc;

/** Translates Spark's conditions on one table into predicates that mean exactly the same. */
record Predicates(TableDefinition table) {
  /** The predicate, or nothing if Spark must evaluate the condition itself. */
  Optional<Predicate> translate(Expression condition) {
    if (condition instanceof UserDefinedScalarFunc call) {
      return match(call);
    }
    if (!(condition instanceof GeneralScalarExpression call)) {
      return Optional.empty();
    }
    Expression[] operands = call.children();
    return switch (call.name()) {
      case "ALWAYS_TRUE" -> Optional.of(new And(List.of()));
      case "ALWAYS_FALSE" -> Optional.of(new Or(List.of()));
      case "BOOLEAN_EXPRESSION" -> translate(operands[0]);
      case "AND" -> all(Arrays.stream(operands).map(this::translate)).map(And::new);
      case "OR" -> all(Arrays.stream(operands).map(this::translate)).map(Or::new);
      case "NOT" -> translate(operands[0]).map(Not::new);
      case "IS_NULL" -> column(operands[0]).map(IsNull::new);
      case "IS_NOT_NULL" -> column(operands[0]).map(column -> new Not(new IsNull(column)));
      case "IN" ->
          column(operands[0])
              .flatMap(
                  column ->
                      all(Arrays.stream(operands).skip(1).map(operand -> value(column, operand)))
                          .map(values -> new In(column, values)));
      case "<=>" ->
          compare(operands[0], Comparison.Operator.EQUAL, operands[1])
              .map(equal -> new And(List.of(new Not(new IsNull(equal.columns().get(0))), equal)));
      default ->
          Arrays.stream(Comparison.Operator.values())
              .filter(operator -> operator.symbol().equals(call.name()))
              .findFirst()
              .flatMap(
                  operator ->
                      compare(operands[0], operator, operands[1])
                          .or(() -> compare(operands[1], operator.flip(), operands[0])));
    };
  }

  /** The whole column, of a type that has an order, that an expression names. */
  Optional<Column> column(Expression expression) {
    return expression instanceof NamedReference reference && reference.fieldNames().length == 1
        ? table.column(reference.fieldNames()[0]).filter(Predicates::isOrdered)
        : Optional.empty();
  }

  /** Drops the {@code IS NOT NULL} that Spark infers beside a condition that implies it. */
  static List<Predicate> withoutImplied(List<Predicate> conjuncts) {
    Set<Predicate> implied = new HashSet<>();
    for (Predicate conjunct : conjuncts) {
      if (conjunct instanceof ColumnPredicate leaf && !(leaf instanceof IsNull)) {
        implied.add(new Not(new IsNull(leaf.column())));
      }
    }
    return conjuncts.stream().filter(conjunct -> !implied.contains(conjunct)).toList();
  }

  /** Whether a predicate holds a MATCH, which Spark may be unable to evaluate. */
  static boolean hasMatch(Predicate predicate) {
    if (predicate instanceof Not not) {
      return hasMatch(not.operand());
    } else if (predicate instanceof And and) {
      return and.operands().stream().anyMatch(Predicates::hasMatch);
    } else if (predicate instanceof Or or) {
      return or.operands().stream().anyMatch(Predicates::hasMatch);
    }
    return predicate instanceof Match;
  }

  /** All of the values, or nothing if one is missing. */
  static <T> Optional<List<T>> all(Stream<Optional<T>> parts) {
    List<Optional<T>> list = parts.toList();
    return list.contains(Optional.empty())
        ? Optional.empty()
        : Optional.of(list.stream().map(Optional::orElseThrow).toList());
  }

  private static boolean isOrdered(Column column) {
    Type type = column.type();
    return !type.isNested()
        && type.kind() != Type.Kind.BITMAP
        && type.kind() != Type.Kind.UNSUPPORTED;
  }

  private Optional<Predicate> compare(
      Expression left, Comparison.Operator operator, Expression right) {
    return column(left)
        .flatMap(
            column -> value(column, right).map(value -> new Comparison(column, operator, value)));
  }

  private Optional<Predicate> match(UserDefinedScalarFunc call) {
    Expression[] arguments = call.children();
    Optional<MatchFunction> function =
        MatchFunction.ALL.stream()
            .filter(known -> known.canonicalName().equals(call.canonicalName()))
            .findFirst();
    return function.flatMap(
        known ->
            column(arguments[0])
                .filter(column -> column.type().isString())
                .flatMap(
                    column ->
                        all(Arrays.stream(arguments)
                                .skip(1)
                                .map(argument -> value(column, argument)))
                            .map(
                                texts ->
                                    new Match(
                                        column,
                                        known.mode(),
                                        texts.size() > 1
                                            ? Tokenizer.named((String) texts.get(1))
                                            : table.tokenizer(column.name()),
                                        (String) texts.get(0)))));
  }

  /** A literal of the column's very type, other than NULL. Text is kept as it is, even for CHAR. */
  private static Optional<Object> value(Column column, Expression expression) {
    return expression instanceof Literal<?> literal
            && literal.dataType().equals(SparkTypes.toSpark(column.type()))
        ? Optional.ofNullable(
            SparkValues.toObject(
                column.type().isString() ? Type.STRING : column.type(), literal.value()))
        : Optional.empty();
  }
}
