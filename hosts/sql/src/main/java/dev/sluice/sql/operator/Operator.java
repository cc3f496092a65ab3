package dev.sluice.sql.operator;

import dev.sluice.runtime.order.Cutoff;
import dev.sluice.runtime.profile.Profile;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One step of a running query. A tree of them runs once, from the root's first {@link #next()}, on
 * the thread that calls it and in its scans' lanes.
 */
public abstract class Operator implements AutoCloseable {
  protected final Execution execution;
  private final List<Type> types;
  private final List<Operator> inputs;
  private final StepMeter meter = new StepMeter();
  private final Queue<MemoryAccount> accounts = new ConcurrentLinkedQueue<>();
  private @Nullable Pipeline running;
  private boolean exhausted;

  protected Operator(Execution execution, List<Type> types, List<Operator> inputs) {
    this.execution = execution;
    this.types = List.copyOf(types);
    this.inputs = List.copyOf(inputs);
  }

  /** The types of the output's columns. */
  public final List<Type> types() {
    return types;
  }

  /**
   * Waits for the next batch, which the caller owns and which has at least one row. The operator
   * closes itself at the end or on a failure.
   */
  public final Optional<LoadedBatch> next() {
    if (exhausted) {
      return Optional.empty();
    }
    try {
      running = running == null ? start() : running;
      Optional<LoadedBatch> batch = running.next();
      if (batch.isEmpty()) {
        exhausted = true;
        running = null;
        close();
      }
      return batch;
    } catch (RuntimeException | OutOfMemoryError e) {
      running =
          Pipeline.pulling(
              execution,
              () -> {
                throw SluiceException.wrap("The query failed", e);
              });
      close();
      throw SluiceException.wrap("The query failed", e);
    }
  }

  /** Describes the tree as indented lines, without running or listing anything. */
  public final List<String> explain() {
    List<String> lines = new ArrayList<>(List.of(name()));
    details().forEach(line -> lines.add("  " + line));
    inputs.forEach(input -> input.explain().forEach(line -> lines.add("  " + line)));
    return lines;
  }

  /**
   * The tree with what each step has done so far. Its lines are those of {@code EXPLAIN ANALYZE}.
   */
  public final Profile profile() {
    return profile(Profile::new);
  }

  /** Stops the scans below, and gives the memory back. Any thread may call it. */
  @Override
  public void close() {
    inputs.forEach(Operator::close);
    for (MemoryAccount account; (account = accounts.poll()) != null; ) {
      account.close();
    }
  }

  /** The step's first line in a plan. */
  protected abstract String name();

  /** Further lines, each like {@code "Keys: region"}. */
  protected List<String> details() {
    return List.of();
  }

  /** What plans call the output's columns. */
  protected List<String> columnNames() {
    return IntStream.range(0, types.size()).mapToObj(column -> "$" + column).toList();
  }

  /** Does the work that must come before the first row, and returns the rest. Called once. */
  protected abstract Pipeline open();

  /** An account that is given back when this operator closes. */
  protected final MemoryAccount memory(String holder) {
    MemoryAccount account = meter.watch(execution.memory(holder));
    accounts.add(account);
    return account;
  }

  /**
   * Hears, before it opens, that the rows whose column fails a filter will be dropped further up.
   * An operator passes that on only if dropping them earlier changes none of its other rows.
   */
  void restrict(int column, RuntimeFilter filter) {}

  /**
   * Like {@link #restrict} for a filter that is complete, and returns whether no row that fails
   * will come out.
   */
  boolean require(int column, RuntimeFilter filter) {
    restrict(column, filter);
    return false;
  }

  /**
   * The way to the scan that a column comes from unchanged, if rows may be dropped there freely.
   */
  Optional<Cutoff> cutoff(int column) {
    return Optional.empty();
  }

  /** Adds what only this kind of operator counts. */
  void report(Profile profile) {}

  final Pipeline start() {
    execution.checkCancelled();
    return open().then(meter.counting());
  }

  final StepMeter meter() {
    return meter;
  }

  private Profile profile(Function<String, Profile> newStep) {
    Profile step = newStep.apply(name());
    for (String line : details()) {
      int colon = line.indexOf(": ");
      String fact = colon < 0 ? "Detail" : line.substring(0, colon);
      String text = colon < 0 ? line : line.substring(colon + 2);
      String before = step.facts().get(fact);
      step.set(fact, before == null ? text : before + "; " + text);
    }
    meter.report(step);
    report(step);
    inputs.forEach(input -> input.profile(step::child));
    return step;
  }
}
