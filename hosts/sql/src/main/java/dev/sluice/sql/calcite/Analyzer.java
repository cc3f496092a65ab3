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
import dev.sluice.sql.shape.Slots;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlNode;

/** Takes one query from its text to Calcite's relational algebra, with no subqueries left. */
public final class Analyzer {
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
  public Analyzer(Shape shape, PlanContext context) {
    sql = shape.sql();
    lifter = new ArgumentLifter(sql, shape.arguments());
    tables = new TableBinder(context);
    SqlNode lifted = lifter.lift(QueryParser.parse(withoutLongLists(shape)));
    query = tables.bind(lifter.tookAllLists() ? lifted : lifter.lift(QueryParser.parse(sql)));
  }

  public SqlNode query() {
    return query;
  }

  /** The arguments that became a {@link Term.Slot}. */
  public Slots slots() {
    return lifter.slots();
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
    Converter converter =
        new Converter(new CalciteCatalogReader(tables.schema(), List.of(), new Types(), NAMES));
    try {
      RelRoot root = converter.convertQuery(node, true, true);
      Subqueries subqueries =
          new Subqueries(Converter.BUILDERS.create(converter.getCluster(), null));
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
  private static String withoutLongLists(Shape shape) {
    char[] text = shape.sql().toCharArray();
    for (Argument argument : shape.arguments()) {
      if (argument.end() - argument.firstEnd() > LONG_LIST_CHARS) {
        Places.blank(text, argument.firstEnd(), argument.end());
      }
    }
    return new String(text);
  }
}
