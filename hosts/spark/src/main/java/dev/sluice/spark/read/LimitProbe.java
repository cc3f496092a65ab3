package dev.sluice.spark.read;

import dev.sluice.runtime.scan.SplitReader;
import dev.sluice.spark.statement.Statement;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Split;
import java.io.IOException;

/**
 * Lets a {@code LIMIT} stop the listing. Spark wants all tasks before it runs one, and a split does
 * not say how many rows it has. So the driver counts the rows of the first splits itself, loading
 * only the columns that filters need, and gives up if they do not soon reach the limit.
 */
final class LimitProbe implements AutoCloseable {
  private static final int MOST_SPLITS = 16;
  private static final int MOST_BATCHES = 64;

  private final long limit;
  private final SplitReader reader;
  private long rows;
  private int splits;
  private int batches;

  LimitProbe(Statement statement, ReadPlan plan) {
    limit = plan.request().limit();
    reader =
        statement
            .execution()
            .reader(
                statement.connector(),
                plan.request(),
                plan.residual(),
                passed -> rows += passed.count());
  }

  /** Counts a split's rows, unless there is no limit or the probe has given up. */
  void count(Split split) throws IOException {
    if (limit == ScanRequest.NO_LIMIT || splits++ >= MOST_SPLITS || batches >= MOST_BATCHES) {
      return;
    }
    reader.open(split);
    for (; reader.isReading() && !isSatisfied() && batches < MOST_BATCHES; batches++) {
      reader.readBatch();
    }
  }

  /** Whether the splits so far are known to hold enough rows. */
  boolean isSatisfied() {
    return rows >= limit;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
