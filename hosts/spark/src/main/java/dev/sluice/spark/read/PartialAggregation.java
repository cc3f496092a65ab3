package dev.sluice.spark.read;

import dev.sluice.runtime.aggregate.Aggregate;
import dev.sluice.runtime.aggregate.AggregateFunction;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.aggregate.AggregateFunc;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.aggregate.Count;
import org.apache.spark.sql.connector.expressions.aggregate.CountStar;
import org.apache.spark.sql.connector.expressions.aggregate.Max;
import org.apache.spark.sql.connector.expressions.aggregate.Min;
import org.apache.spark.sql.connector.expressions.aggregate.Sum;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Counts, sums, minimums and maximums that each task computes and Spark then merges.
 *
 * @param input the columns to scan, which the keys and the aggregates point into
 */
record PartialAggregation(List<Column> input, List<Integer> keys, List<Aggregate> aggregates)
    implements Serializable {
  /** Spark widens a decimal sum by this many digits. */
  private static final int SUM_DIGITS = 10;

  /** The aggregation, if it is over plain columns and would give Spark's own answer. */
  static Optional<PartialAggregation> of(Aggregation wanted, Predicates predicates) {
    List<Column> input = new ArrayList<>();
    Function<Expression, Optional<Integer>> place =
        expression ->
            predicates
                .column(expression)
                .map(
                    column -> {
                      if (!input.contains(column)) {
                        input.add(column);
                      }
                      return input.indexOf(column);
                    });
    Optional<List<Integer>> keys =
        Predicates.all(Arrays.stream(wanted.groupByExpressions()).map(place));
    List<Optional<Aggregate>> aggregates = new ArrayList<>();
    for (AggregateFunc function : wanted.aggregateExpressions()) {
      aggregates.add(
          function instanceof CountStar
              ? Optional.of(Aggregate.of(AggregateFunction.COUNT, Aggregate.NONE, Type.BIGINT))
              : Stream.of(function.children())
                  .findFirst()
                  .flatMap(place)
                  .flatMap(column -> aggregate(function, column, input.get(column).type())));
    }
    return Predicates.all(aggregates.stream())
        .flatMap(all -> keys.map(by -> new PartialAggregation(List.copyOf(input), by, all)));
  }

  /**
   * The keys, then the aggregates. A decimal sum has its argument's type: see {@link
   * AggregatingSink}.
   */
  List<Column> output() {
    List<String> names = input.stream().map(Column::name).toList();
    return Stream.concat(
            keys.stream().map(input::get),
            aggregates.stream()
                .map(
                    aggregate ->
                        new Column(
                            aggregate.text(names),
                            isDecimalSum(aggregate)
                                ? input.get(aggregate.column()).type()
                                : aggregate.type())))
        .toList();
  }

  static boolean isDecimalSum(Aggregate aggregate) {
    return aggregate.function() == AggregateFunction.SUM
        && aggregate.type().kind() == Type.Kind.DECIMAL;
  }

  private static Optional<Aggregate> aggregate(AggregateFunc function, int column, Type type) {
    if (function instanceof Count count && !count.isDistinct()) {
      return Optional.of(Aggregate.of(AggregateFunction.COUNT, column, Type.BIGINT));
    } else if (function instanceof Min || function instanceof Max) {
      return Optional.of(
          Aggregate.of(
              function instanceof Min ? AggregateFunction.MIN : AggregateFunction.MAX,
              column,
              type));
    } else if (function instanceof Sum sum && !sum.isDistinct()) {
      return sumType(type).map(total -> Aggregate.of(AggregateFunction.SUM, column, total));
    }
    return Optional.empty();
  }

  /** An exact sum that overflows is an error here, as in Spark only in ANSI mode. */
  private static Optional<Type> sumType(Type type) {
    if (type.isFloating()) {
      return Optional.of(Type.DOUBLE);
    } else if (!SQLConf.get().ansiEnabled()) {
      return Optional.empty();
    } else if (type.kind() == Type.Kind.DECIMAL) {
      return Optional.of(
          Type.decimal(
              Math.min(Type.MAX_DECIMAL_PRECISION, type.precision() + SUM_DIGITS), type.scale()));
    }
    return Optional.of(Type.BIGINT).filter(total -> type.isInteger());
  }
}
