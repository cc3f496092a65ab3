package dev.sluice.sql.calcite;

import com.google.common.base.Throwables;
import dev.sluice.spi.SluiceException;
import dev.sluice.sql.logical.Plan;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.parser.Places;
import dev.sluice.sql.parser.QueryParser;
import dev.sluice.sql.plan.PlanContext;
import dev.sluice.sql.shape.Argument;
import dev.sluice.sql.shape.Shape;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/** Takes one query from its text to Calcite's relational algebra, with no subqueries left. */
public final class Analyzer {
  /** Calcite would simplify by its own order of strings and its own casts. */
  static final RelBuilderFactory BUILDERS =
      RelBuilder.proto(
          Contexts.of(
              RelBuilder.Config.DEFAULT
                  .withSimplify(false)
                  .withSimplifyValues(false)
                  .withBloat(-1)));

  private static final SqlToRelConverter.Config CONVERSION =
      SqlToRelConverter.config()
          .withExpand(false)
          .withInSubQueryThreshold(Integer.MAX_VALUE)
          .withRemoveSortInSubQuery(false)
          .withRelBuilderFactory(BUILDERS)
          .withRelBuilderConfigTransform(config -> config.withPushJoinCondition(false));

  private static final CalciteConnectionConfig NAMES =
      CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false");

  private static final int LONG_LIST_CHARS = 1000;

  private final String sql;
  private final ArgumentLifter lifter;
  private final TableBinder tables;
  private final SqlNode query;

  /**
   * A validated query.
   *
   * @param scalars the query behind each {@link Term.Subquery}
   */
  public record Analysis(RelRoot root, List<RelNode> scalars) {}

  /** Parses a query, takes its arguments out, and looks its tables up. */
  public Analyzer(String sql, Shape shape, PlanContext context) {
    this.sql = sql;
    lifter = new ArgumentLifter(sql, shape.arguments());
    tables = new TableBinder(context);
    query = tables.bind(lifter.lift(QueryParser.parse(withoutLongLists(sql, shape))));
  }

  public SqlNode query() {
    return query;
  }

  /** The arguments that became a {@link Term.Slot}. */
  public BitSet lifted() {
    return lifter.lifted();
  }

  /** The value of a part of the query that is only a literal or a parameter. */
  public Optional<Term> plainValue(SqlNode node) {
    return lifter.plainValue(node);
  }

  public List<Plan.Source> sources() {
    return tables.sources();
  }

  /** Validates and converts the {@link #query()}, or another made from its parts. */
  public Analysis analyze(SqlNode node) {
    Types types = new Types();
    CalciteCatalogReader catalog =
        new CalciteCatalogReader(tables.schema(), List.of(), types, NAMES);
    Validator validator = new Validator(catalog);
    HepPlanner planner = new HepPlanner(HepProgram.builder().build());
    planner.setExecutor((builder, constants, reduced) -> reduced.addAll(constants));
    RelOptCluster cluster = RelOptCluster.create(planner, new RexBuilder(types));
    try {
      RelRoot root =
          new SqlToRelConverter(
                  (rowType, text, schema, path) -> {
                    throw SluiceException.unsupported("views");
                  },
                  validator,
                  catalog,
                  cluster,
                  new Convertlets(),
                  CONVERSION)
              .convertQuery(node, true, true);
      Subqueries subqueries = new Subqueries(BUILDERS.create(cluster, null));
      return new Analysis(root.withRel(subqueries.remove(root.rel)), subqueries.scalars());
    } catch (RuntimeException | AssertionError e) {
      throw explain(e);
    }
  }

  private SluiceException explain(Throwable failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof SluiceException known) {
        return known;
      } else if (cause instanceof CalciteException invalid) {
        String problem = Objects.requireNonNullElse(invalid.getCause(), invalid).getMessage();
        String place =
            invalid instanceof CalciteContextException located && located.getPosLine() > 0
                ? " at " + Places.at(sql, located.getPosLine(), located.getPosColumn())
                : ".";
        return new SluiceException(
            SluiceException.Kind.USER_ERROR,
            "Invalid query" + place + "\n" + problem + remedy(String.valueOf(problem)),
            failure);
      }
    }
    return new SluiceException(
        SluiceException.Kind.UNSUPPORTED,
        "The query cannot be planned: "
            + Throwables.getRootCause(failure)
            + ". Write it another way.",
        failure);
  }

  private static String remedy(String problem) {
    if (problem.startsWith("Column") && problem.contains("not found")) {
      return ". DESCRIBE lists a table's columns, and text needs single quotes.";
    } else if (problem.endsWith("is not being grouped")) {
      return ". Add it to GROUP BY, or put it in an aggregate.";
    }
    return problem.startsWith("No match found for function")
        ? ". Check its name and its arguments."
        : ".";
  }

  /** The shape holds a list's values already, so the parser needs only the first. */
  private static String withoutLongLists(String sql, Shape shape) {
    char[] text = sql.toCharArray();
    for (Argument argument : shape.arguments()) {
      if (argument.end() - argument.firstEnd() > LONG_LIST_CHARS) {
        Places.blank(text, argument.firstEnd(), argument.end());
      }
    }
    return new String(text);
  }
}
