package dev.sluice.runtime.scan;

import dev.sluice.runtime.filter.Between;
import dev.sluice.runtime.filter.RowFilter;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.type.Column;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One lane's check of the conjuncts and runtime filters that the scanner does not guarantee. */
final class ResidualFilter {
  /**
   * A runtime filter is judged after this many rows, and rests for this many times as long if weak.
   */
  private static final int TRIAL_ROWS = 32 * 1024;

  private static final int REST_FACTOR = 16;

  private final List<Column> columns;
  private final ScanEnvironment context;
  private final List<Check> conjuncts = new ArrayList<>();
  private final List<Check> runtimeFilters = new ArrayList<>();
  private long runtimeFiltered;

  ResidualFilter(List<Predicate> residual, List<Column> columns, ScanEnvironment context) {
    this.columns = columns;
    this.context = context;
    Between.fuse(residual).forEach(conjunct -> conjuncts.add(new Check(conjunct)));
  }

  /** The rows that pass, of the scanner's latest batch. */
  Rows apply(Rows batch, Scanner scanner) {
    Rows rows = batch;
    for (int i = 0; i < conjuncts.size() && rows.count() > 0; i++) {
      rows = conjuncts.get(i).apply(rows, scanner);
    }
    List<Predicate> arrived = context.runtimeFilters();
    while (runtimeFilters.size() < arrived.size()) {
      runtimeFilters.add(new Check(arrived.get(runtimeFilters.size())));
    }
    int before = rows.count();
    for (int i = 0; i < runtimeFilters.size() && rows.count() > 0; i++) {
      rows = runtimeFilters.get(i).applyIfWorthwhile(rows, scanner);
    }
    runtimeFiltered += before - rows.count();
    return rows;
  }

  /** The rows that runtime filters have removed since the last call. */
  long takeRuntimeFiltered() {
    long rows = runtimeFiltered;
    runtimeFiltered = 0;
    return rows;
  }

  private final class Check {
    private final Predicate predicate;
    private final List<Predicate> parts;
    private @Nullable RowFilter filter;
    private long tried;
    private long passed;
    private long resting;

    Check(Predicate predicate) {
      this.predicate = predicate;
      parts = Between.parts(predicate);
    }

    private boolean isGuaranteed(Scanner scanner) {
      for (Predicate part : parts) {
        if (!scanner.guarantees(part)) {
          return false;
        }
      }
      return true;
    }

    Rows apply(Rows rows, Scanner scanner) {
      if (isGuaranteed(scanner)) {
        return rows;
      }
      if (filter == null) {
        filter = RowFilter.of(predicate, columns);
      }
      return filter.apply(rows);
    }

    /**
     * The join checks these rows again, so a filter that removes under a quarter is not worth
     * running.
     */
    Rows applyIfWorthwhile(Rows rows, Scanner scanner) {
      if (resting > 0) {
        resting -= rows.count();
        return rows;
      }
      tried += rows.count();
      Rows kept = apply(rows, scanner);
      passed += kept.count();
      if (tried >= TRIAL_ROWS) {
        resting =
            4 * passed > 3 * tried && !context.required.contains(predicate)
                ? REST_FACTOR * tried
                : 0;
        tried = 0;
        passed = 0;
      }
      return kept;
    }
  }
}
