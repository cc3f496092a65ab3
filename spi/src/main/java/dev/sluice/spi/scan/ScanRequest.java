package dev.sluice.spi.scan;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a host wants from a table, as an immutable value. A connector must give the {@link
 * #columns()}. It may ignore all else, and whatever later versions add.
 *
 * @since 14.0
 */
public final class ScanRequest implements Serializable {
  /** The {@link #limit()} of a request for all rows. */
  public static final long NO_LIMIT = Long.MAX_VALUE;

  private static final long serialVersionUID = 1;

  private final Parts parts;

  private ScanRequest(Parts parts) {
    this.parts = parts;
  }

  /** A request for some columns of all rows that pass some conjuncts. */
  public static ScanRequest of(TableName table, List<Column> output, List<Predicate> conjuncts) {
    Set<Column> columns = new LinkedHashSet<>(output);
    if (columns.size() < output.size()) {
      throw new IllegalArgumentException("A scan outputs each column once: " + output);
    }
    conjuncts.forEach(conjunct -> columns.addAll(conjunct.columns()));
    return new ScanRequest(
        new Parts(
            table, List.copyOf(columns), output.size(), List.copyOf(conjuncts), NO_LIMIT, null));
  }

  public ScanRequest withLimit(long rows) {
    return new ScanRequest(
        new Parts(table(), columns(), outputCount(), conjuncts(), rows, parts.sample));
  }

  public ScanRequest withSample(Sample part) {
    return new ScanRequest(
        new Parts(table(), columns(), outputCount(), conjuncts(), limit(), requireNonNull(part)));
  }

  public TableName table() {
    return parts.table;
  }

  /**
   * The columns of each batch, in order, each once: first the output, then those that only
   * conjuncts read. The host loads the latter only for a conjunct that is not guaranteed.
   */
  public List<Column> columns() {
    return parts.columns;
  }

  /** How many of the columns are output. */
  public int outputCount() {
    return parts.outputCount;
  }

  /** The columns that the host returns. */
  public List<Column> output() {
    return columns().subList(0, outputCount());
  }

  /**
   * The conditions that rows must all pass. A connector may use them to skip rows, and the host
   * checks each that is not guaranteed.
   */
  public List<Predicate> conjuncts() {
    return parts.conjuncts;
  }

  /**
   * How many passing rows the host needs, or {@link #NO_LIMIT}. The host enforces it. A connector
   * may stop there only if it guarantees every conjunct and applies any sample.
   */
  public long limit() {
    return parts.limit;
  }

  /** The part of the table to read, taken before the conjuncts apply; empty for all of it. */
  public Optional<Sample> sample() {
    return Optional.ofNullable(parts.sample);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScanRequest that && parts.equals(that.parts);
  }

  @Override
  public int hashCode() {
    return parts.hashCode();
  }

  @Override
  public String toString() {
    return "ScanRequest " + parts;
  }

  /** Hidden, so that parts can be added and no caller drops them in a copy. */
  private record Parts(
      TableName table,
      List<Column> columns,
      int outputCount,
      List<Predicate> conjuncts,
      long limit,
      @Nullable Sample sample)
      implements Serializable {}
}
