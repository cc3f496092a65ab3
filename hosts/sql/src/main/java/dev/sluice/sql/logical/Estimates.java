package dev.sluice.sql.logical;

import dev.sluice.spi.scan.Sample;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Guesses how many rows each step gives. Connectors know only the sizes of tables, so filters keep
 * fixed shares, and a join key is taken to be unique in the smallest table that has it.
 */
public final class Estimates {
  private static final double GROUPS_PER_ROW = 0.25;
  private static final double EQUAL = 0.05;
  private static final double RANGE = 0.35;
  private static final double UNKNOWN = 0.5;

  private final ToDoubleFunction<Node.Scan> tableRows;
  private final IdentityHashMap<Node, Double> known = new IdentityHashMap<>();

  /** Starts from the rows of each scan's table. */
  public Estimates(ToDoubleFunction<Node.Scan> tableRows) {
    this.tableRows = tableRows;
  }

  /** The rows of a step whose joins have been ordered. */
  public double rows(Node node) {
    Double rows = known.get(node);
    if (rows == null) {
      rows = Math.max(1, guess(node));
      known.put(node, rows);
    }
    return rows;
  }

  void remember(Node node, double rows) {
    known.put(node, Math.max(1, rows));
  }

  /** How many distinct values a term could take if no filter applied. */
  double domain(Node node, Term term) {
    if (node instanceof Node.Scan scan) {
      return Math.max(1, tableRows.applyAsDouble(scan));
    } else if (node instanceof Node.Filter filter) {
      return domain(filter.input(), term);
    } else if (node instanceof Node.Extend extend) {
      return domain(extend.input(), Terms.substitute(term, extend.computed()));
    } else if (node instanceof Node.Join join) {
      return domain(Terms.isOver(term, join.right().outputs()) ? join.right() : join.left(), term);
    } else if (node instanceof Node.Aggregate aggregate && Terms.isOver(term, aggregate.keys())) {
      return Math.max(1, domain(aggregate.input(), term) * GROUPS_PER_ROW);
    }
    return rows(node);
  }

  /** The share of rows that pass a condition. */
  static double share(Term condition) {
    if (!(condition instanceof Term.Call call)) {
      return UNKNOWN;
    }
    List<Term> operands = call.operands();
    return switch (call.op()) {
      case AND -> operands.stream().mapToDouble(Estimates::share).reduce(1, (a, b) -> a * b);
      case OR -> Math.min(1, operands.stream().mapToDouble(Estimates::share).sum());
      case NOT -> Math.max(EQUAL, 1 - share(operands.get(0)));
      case EQUAL, NOT_DISTINCT, IS_NULL -> EQUAL;
      case NOT_EQUAL -> 1 - EQUAL;
      case IN, IN_BITMAP, LIKE, MATCH -> 2 * EQUAL;
      case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> RANGE;
      default -> UNKNOWN;
    };
  }

  private double guess(Node node) {
    if (node instanceof Node.Scan scan) {
      return sampled(scan) * shareOfAll(scan.conjuncts());
    } else if (node instanceof Node.Numbers numbers) {
      return (double) numbers.count();
    } else if (node instanceof Node.Constants constants) {
      return constants.rows().size();
    } else if (node instanceof Node.Filter filter) {
      return rows(filter.input()) * shareOfAll(filter.conjuncts());
    } else if (node instanceof Node.Extend extend) {
      return rows(extend.input());
    } else if (node instanceof Node.Join join) {
      return join.kind().filters()
          ? rows(join.left()) * matchedShare(join)
          : Math.max(rows(join.left()), rows(join.right()));
    } else if (node instanceof Node.Aggregate aggregate) {
      return aggregate.keys().isEmpty() ? 1 : rows(aggregate.input()) * GROUPS_PER_ROW;
    } else if (node instanceof Node.Sort sort) {
      return Math.min(rows(sort.input()), (double) sort.limit());
    } else if (node instanceof Node.Windowed window) {
      return rows(window.input().node());
    } else if (node instanceof Node.Shared shared) {
      return rows(shared.input().node());
    } else if (node instanceof Node.Unnest unnest) {
      return rows(unnest.input()) / GROUPS_PER_ROW;
    }
    List<Node.Relation> inputs =
        node instanceof Node.Union union ? union.inputs() : ((Node.Bridged) node).inputs();
    return inputs.stream().mapToDouble(input -> rows(input.node())).sum();
  }

  private double sampled(Node.Scan scan) {
    double rows = tableRows.applyAsDouble(scan);
    Node.Sampling sampling = scan.sampling();
    if (sampling == null) {
      return rows;
    }
    return sampling.unit() == Sample.Unit.ROWS
        ? Math.min(rows, sampling.amount())
        : rows * sampling.amount() / 100;
  }

  private double matchedShare(Node.Join join) {
    if (join.kind() == Node.JoinKind.SEMI) {
      for (Term conjunct : join.conjuncts()) {
        for (Term key : conjunct.is(Op.EQUAL) ? conjunct.operands() : List.<Term>of()) {
          if (Terms.isOver(key, join.right().outputs())) {
            return Math.min(UNKNOWN, rows(join.right()) / domain(join.right(), key));
          }
        }
      }
    }
    return UNKNOWN;
  }

  private static double shareOfAll(List<Term> conjuncts) {
    return conjuncts.isEmpty() ? 1 : share(Terms.and(conjuncts));
  }
}
