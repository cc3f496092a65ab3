package dev.sluice.spi.scan;

import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a host wants from a table.
 *
 * @param columns the columns of each batch, in order, each once: first the output, then those that
 *     only conjuncts read
 * @param outputCount how many of the columns are output. The host loads the others only for a
 *     conjunct that is not guaranteed
 * @param conjuncts the conditions that rows must all pass. A connector may use them to skip rows,
 *     and the host checks each that is not guaranteed
 * @param limit how many passing rows the host needs, or {@link #NO_LIMIT}. The host enforces it
 * @param sample the part of the table to read, or null for all of it
 */
public record ScanRequest(
    TableName table,
    List<Column> columns,
    int outputCount,
    List<Predicate> conjuncts,
    long limit,
    @Nullable Sample sample)
    implements Serializable {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  // Not compact: javac 17 would drop the annotations, which null checkers of callers read.
  public ScanRequest(
      TableName table,
      List<Column> columns,
      int outputCount,
      List<Predicate> conjuncts,
      long limit,
      @Nullable Sample sample) {
    columns = List.copyOf(columns);
    conjuncts = List.copyOf(conjuncts);
    this.table = table;
    this.columns = columns;
    this.outputCount = outputCount;
    this.conjuncts = conjuncts;
    this.limit = limit;
    this.sample = sample;
  }

  /** A request for some columns of all rows that pass some conjuncts. */
  public static ScanRequest of(TableName table, List<Column> output, List<Predicate> conjuncts) {
    Set<Column> columns = new LinkedHashSet<>(output);
    if (columns.size() < output.size()) {
      throw new IllegalArgumentException("A scan outputs each column once: " + output);
    }
    conjuncts.forEach(conjunct -> columns.addAll(conjunct.columns()));
    return new ScanRequest(table, List.copyOf(columns), output.size(), conjuncts, NO_LIMIT, null);
  }

  public ScanRequest withLimit(long rows) {
    return new ScanRequest(table, columns, outputCount, conjuncts, rows, sample);
  }

  public ScanRequest withSample(Sample part) {
    return new ScanRequest(table, columns, outputCount, conjuncts, limit, part);
  }

  /** The columns that the host returns. */
  public List<Column> output() {
    return columns.subList(0, outputCount);
  }
}
