package dev.sluice.sql.calcite;

import dev.sluice.spi.SluiceException;
import java.math.BigDecimal;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.ConventionTraitDef;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's conversion to relational algebra, set up to leave values and subqueries as they are.
 */
final class Converter extends SqlToRelConverter {
  /** Calcite would simplify by its own order of strings and its own casts. */
  static final RelBuilderFactory BUILDERS =
      RelBuilder.proto(
          Contexts.of(
              RelBuilder.Config.DEFAULT
                  .withSimplify(false)
                  .withSimplifyValues(false)
                  .withBloat(-1)));

  private static final Config SETTINGS =
      config()
          .withExpand(false)
          .withInSubQueryThreshold(Integer.MAX_VALUE)
          .withRemoveSortInSubQuery(false)
          .withRelBuilderFactory(BUILDERS)
          .withRelBuilderConfigTransform(config -> config.withPushJoinCondition(false));

  Converter(CalciteCatalogReader catalog) {
    super(
        (rowType, text, schema, path) -> {
          throw SluiceException.unsupported("views");
        },
        new Validator(catalog),
        catalog,
        newCluster(catalog.getTypeFactory()),
        new Convertlets(),
        SETTINGS);
  }

  /**
   * Keeps the microseconds of an interval, as a fraction of the milliseconds that Calcite counts.
   */
  @Override
  protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard blackboard) {
    if (!(node instanceof SqlIntervalLiteral literal)) {
      return null;
    }
    SqlIntervalLiteral.IntervalValue interval =
        literal.getValueAs(SqlIntervalLiteral.IntervalValue.class);
    String text = interval.getIntervalLiteral().strip();
    int point = text.indexOf('.');
    if (point < 0 || text.length() <= point + 4) {
      return null;
    }
    int sign = text.startsWith("-") ? -interval.getSign() : interval.getSign();
    BigDecimal fraction =
        new BigDecimal("0." + text.substring(point + 4)).multiply(BigDecimal.valueOf(sign));
    return rexBuilder.makeIntervalLiteral(
        literal.getValueAs(BigDecimal.class).add(fraction), interval.getIntervalQualifier());
  }

  private static RelOptCluster newCluster(RelDataTypeFactory types) {
    // It never runs, but gives the operators behind the bridge a convention to state.
    RelOptPlanner planner = new VolcanoPlanner();
    planner.addRelTraitDef(ConventionTraitDef.INSTANCE);
    planner.setExecutor((builder, constants, reduced) -> reduced.addAll(constants));
    return RelOptCluster.create(planner, new RexBuilder(types));
  }
}
