package dev.sluice.sql.bind;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.type.Column;
import dev.sluice.sql.logical.Plan;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.operator.Operator;
import dev.sluice.sql.plan.CatalogTable;
import dev.sluice.sql.plan.PlanContext;
import dev.sluice.sql.plan.Query;
import dev.sluice.sql.shape.Argument;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One run of a plan. The values of its uncorrelated subqueries become constants of its operators,
 * so those are built only once the rows are asked for.
 */
public final class BoundQuery implements Query {
  private final Plan plan;
  private final PlanContext context;
  private final List<CatalogTable> tables;
  private final List<Argument> arguments;
  private final Map<Integer, Operator> subqueries = new TreeMap<>();
  private @Nullable Operator root;

  /** Takes a table for each of the plan's, and an argument for each slot. */
  public BoundQuery(
      Plan plan, PlanContext context, List<CatalogTable> tables, List<Argument> arguments) {
    this.plan = plan;
    this.context = context;
    this.tables = tables;
    this.arguments = arguments;
    if (plan.subqueries().isEmpty()) {
      root = new Run(true).assembler.assemble(plan.root());
    }
  }

  @Override
  public List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    for (Ref column : plan.root().columns()) {
      columns.add(new Column(plan.labels().get(columns.size()), column.type()));
    }
    return columns;
  }

  @Override
  public boolean isOrdered() {
    return plan.isOrdered();
  }

  @Override
  public Optional<LoadedBatch> next() {
    return root(true).next();
  }

  @Override
  public List<String> explain() {
    return lines(root(false), Operator::explain);
  }

  @Override
  public List<String> analysis() {
    return lines(root(false), operator -> operator.profile().lines());
  }

  @Override
  public void close() {
    if (root != null) {
      root.close();
    }
    subqueries.values().forEach(Operator::close);
  }

  private Operator root(boolean running) {
    if (root == null) {
      root = new Run(running).assembler.assemble(plan.root());
    }
    return root;
  }

  private List<String> lines(Operator main, Function<Operator, List<String>> describe) {
    List<String> lines = new ArrayList<>(describe.apply(main));
    subqueries.forEach(
        (index, subquery) -> {
          lines.add("Subquery " + (index + 1));
          describe.apply(subquery).forEach(line -> lines.add("  " + line));
        });
    return lines;
  }

  /** Builds each subquery when a term first needs it, and runs it unless the plan is only shown. */
  private final class Run {
    private final boolean running;
    private final Map<Integer, Term> values = new HashMap<>();
    private final Assembler assembler =
        new Assembler(plan, context, tables, new Binder(arguments, this::valueOf));

    Run(boolean running) {
      this.running = running;
    }

    private Term valueOf(Term.Subquery subquery) {
      Term value = values.get(subquery.index());
      if (value == null) {
        Operator operator = assembler.assemble(plan.subqueries().get(subquery.index()));
        subqueries.put(subquery.index(), operator);
        value = running ? new Term.Literal(subquery.type(), single(operator)) : subquery;
        values.put(subquery.index(), value);
      }
      return value;
    }

    private static @Nullable Object single(Operator operator) {
      Optional<LoadedBatch> first = operator.next();
      if (first.isPresent() && (first.get().rowCount() > 1 || operator.next().isPresent())) {
        throw SluiceException.userError(
            "A subquery that stands for one value gave several rows. Narrow it, or use IN or an aggregate.");
      }
      return first.isPresent() ? first.get().column(0).get(0) : null;
    }
  }
}
