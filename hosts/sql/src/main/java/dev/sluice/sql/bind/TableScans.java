package dev.sluice.sql.bind;

import static java.util.Objects.requireNonNull;

import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Sample;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.type.Column;
import dev.sluice.sql.logical.Node;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.logical.Terms;
import dev.sluice.sql.plan.CatalogTable;
import dev.sluice.sql.plan.PlanContext;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** The scans of one run. One that the join order asks for its size then serves for the rows. */
final class TableScans {
  private static final double UNKNOWN_ROWS = 1e6;

  private final PlanContext context;
  private final List<CatalogTable> tables;
  private final Binder binder;
  private final IdentityHashMap<Node.Scan, Prepared> prepared = new IdentityHashMap<>(2);
  private final IdentityHashMap<Node.Scan, Double> sizes = new IdentityHashMap<>(2);

  /** A mention of a table gives one sample, however often grouping sets or aggregates scan it. */
  private final long runSeed = ThreadLocalRandom.current().nextLong();

  /**
   * A scan that has not started.
   *
   * @param row the refs of the request's output
   * @param rest the conjuncts that are no predicates
   */
  record Prepared(ScanNode node, ScanRequest request, List<Ref> row, List<Term> rest) {}

  TableScans(PlanContext context, List<CatalogTable> tables, Binder binder) {
    this.context = context;
    this.tables = tables;
    this.binder = binder;
  }

  /**
   * A scan of a step for one operator, which reads no more than {@code limit} rows. A subquery
   * whose condition was copied has an operator for each copy.
   */
  Prepared take(Node.Scan scan, long limit) {
    Prepared waiting = prepared.remove(scan);
    return waiting == null ? prepare(scan, limit) : waiting;
  }

  /** About how many rows the table of a step has. */
  double tableRows(Node.Scan scan) {
    return sizes.computeIfAbsent(
        scan,
        absent ->
            prepared
                .computeIfAbsent(scan, same -> prepare(scan, Node.NO_LIMIT))
                .node()
                .estimate()
                .map(size -> (double) size.rows())
                .orElse(UNKNOWN_ROWS));
  }

  private Prepared prepare(Node.Scan scan, long limit) {
    Predicates predicates = new Predicates(scan.columns());
    List<Predicate> pushed = new ArrayList<>();
    List<Term> rest = new ArrayList<>();
    for (Term conjunct : scan.conjuncts()) {
      Term bound = Assembler.isBitmapJoin(conjunct) ? conjunct : binder.bind(conjunct);
      Predicate predicate = predicates.ofConjunct(bound);
      if (predicate == null) {
        pushed.addAll(predicates.implied(bound));
        rest.add(bound);
      } else if (!bound.equals(Terms.TRUE)) {
        pushed.add(predicate);
      }
    }
    Set<Ref> row = new LinkedHashSet<>(scan.outputs());
    row.addAll(Terms.refs(rest));
    List<Column> output = new ArrayList<>(row.size());
    row.forEach(ref -> output.add(requireNonNull(scan.columns().get(ref))));

    CatalogTable table = tables.get(scan.table());
    ScanRequest request = ScanRequest.of(table.table().definition().name(), output, pushed);
    if (rest.isEmpty() && limit != Node.NO_LIMIT) {
      request = request.withLimit(limit);
    }
    Node.Sampling sampling = scan.sampling();
    if (sampling != null) {
      long seed = sampling.seed().orElse(runSeed + scan.table());
      request = request.withSample(new Sample(sampling.unit(), sampling.amount(), seed));
    }
    return new Prepared(context.scan(table, request), request, List.copyOf(row), rest);
  }
}
