package dev.sluice.sql.plan;

import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.type.Column;
import java.util.List;
import java.util.Optional;

/** A planned query. It reads nothing before the first {@link #next()}. One thread uses it. */
public interface Query extends AutoCloseable {
  /** The labels and types of the result. */
  List<Column> columns();

  /** Whether the rows come in an order that the query asks for. */
  boolean isOrdered();

  /** The next rows, which the caller owns, or nothing at the end. */
  Optional<LoadedBatch> next();

  /** The plan as lines of text. */
  List<String> explain();

  /** The plan with the rows, time and counters of each step. Call it after the last batch. */
  List<String> analysis();

  @Override
  void close();
}
