package dev.sluice.sql.operator;

import dev.sluice.runtime.order.Cutoff;
import dev.sluice.runtime.pipeline.Relay;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.runtime.pipeline.Stage;
import dev.sluice.runtime.profile.Profile;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.RuntimeSettings;
import dev.sluice.runtime.scan.ScanNode;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.type.Column;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** Reads a table. The stages of the operators above it run in the scan's lanes. */
public final class ScanOperator extends Operator {
  private static final int MAX_BARE_ROWS = 1 << 16;

  private final ScanNode node;
  private final ScanRequest request;
  private final List<CompletableFuture<List<Predicate>>> filters = new CopyOnWriteArrayList<>();

  /** {@code node} is the planned scan of {@code request}. */
  public ScanOperator(Execution execution, ScanNode node, ScanRequest request) {
    super(execution, request.output().stream().map(Column::type).toList(), List.of());
    this.node = node;
    this.request = request;
  }

  @Override
  public void close() {
    node.close();
    super.close();
  }

  @Override
  protected String name() {
    return "Scan " + request.table();
  }

  @Override
  protected List<String> details() {
    return node.explain().stream().map(String::strip).filter(line -> !line.equals(name())).toList();
  }

  @Override
  protected List<String> columnNames() {
    return request.output().stream().map(Column::name).toList();
  }

  @Override
  void restrict(int column, RuntimeFilter filter) {
    if (!picksRows() && execution.settings().get(RuntimeSettings.ENABLE_RUNTIME_FILTER)) {
      CompletableFuture<List<Predicate>> predicates = filter.on(request.columns().get(column));
      filters.add(predicates);
      node.addRuntimeFilter(predicates);
    }
  }

  @Override
  boolean require(int column, RuntimeFilter filter) {
    if (picksRows()) {
      return false;
    }
    CompletableFuture<List<Predicate>> predicates = filter.on(request.columns().get(column));
    return predicates.join().stream().allMatch(node::require) && filters.add(predicates);
  }

  @Override
  Optional<Cutoff> cutoff(int column) {
    Column key = request.columns().get(column);
    return picksRows() || key.type().isNested()
        ? Optional.empty()
        : Optional.of(new Cutoff(key, node::tighten));
  }

  @Override
  void report(Profile step) {
    String arrived =
        filters.stream()
            .flatMap(filter -> filter.getNow(List.of()).stream())
            .map(Object::toString)
            .collect(Collectors.joining(" AND "));
    if (!arrived.isEmpty()) {
      step.set("Runtime filters", arrived);
    }
    node.profile().facts().forEach(step::set);
    node.profile().counters().forEach(step::add);
    node.profile().timers().forEach((timer, time) -> step.addTime(timer, time.toNanos()));
  }

  @Override
  protected Pipeline open() {
    if (request.outputCount() == 0) {
      node.addStage(ScanOperator::cutUp);
    }
    return new Pipeline() {
      @Override
      Pipeline then(Stage stage) {
        node.addStage(stage);
        return this;
      }

      @Override
      void expectOnly(long rows) {
        node.limitOutput(rows);
      }

      @Override
      Optional<LoadedBatch> next() {
        return node.next();
      }
    };
  }

  /** A batch with no columns may have any number of rows, but operators size buffers by it. */
  private static Sink cutUp(Sink downstream, MemoryAccount memory) {
    return new Relay(downstream) {
      @Override
      public void accept(Rows rows) {
        for (int left = rows.count(); left > 0 && !isSatisfied(); left -= MAX_BARE_ROWS) {
          pass(Rows.of(new LoadedBatch(Math.min(left, MAX_BARE_ROWS), List.of())));
        }
      }
    };
  }

  /** Whether dropping some rows early would make the scan give others in their place. */
  private boolean picksRows() {
    return request.limit() != ScanRequest.NO_LIMIT || request.sample().isPresent();
  }
}
