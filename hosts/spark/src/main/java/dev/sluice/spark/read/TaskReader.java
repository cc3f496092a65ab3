package dev.sluice.spark.read;

import static java.util.Objects.requireNonNull;

import dev.sluice.runtime.pipeline.Sink;
import dev.sluice.runtime.scan.SplitReader;
import dev.sluice.spark.statement.Host;
import dev.sluice.spark.statement.Statement;
import dev.sluice.spark.value.SparkColumn;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.scan.ScanRequest;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Reads one task's splits in order, on the task's own thread. Spark closes it however the task
 * ends.
 */
final class TaskReader implements PartitionReader<ColumnarBatch> {
  /** Opens readers on executors. */
  record Factory() implements PartitionReaderFactory {
    @Override
    public boolean supportColumnarReads(InputPartition partition) {
      return true;
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
      return new TaskReader((ScanPartition) partition);
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition partition) {
      throw new UnsupportedOperationException("Sluice scans are columnar");
    }
  }

  private final ScanRequest request;
  private final Statement statement;
  private final Iterator<byte[]> splits;
  private final Sink sink;
  private final SplitReader reader;
  private final Deque<LoadedBatch> ready = new ArrayDeque<>();
  private long rowsOut;
  private boolean finished;
  private @Nullable ColumnarBatch current;

  private TaskReader(ScanPartition partition) {
    ReadPlan plan = partition.plan;
    request = plan.request();
    splits = partition.task.splits().iterator();
    statement = new Statement(plan.statement());
    // A scanner's batch is valid until its next call, which comes only once Spark has moved on.
    sink =
        plan.aggregation() == null
            ? rows -> ready.add(rows.borrow())
            : new AggregatingSink(
                plan.aggregation(),
                statement.execution().memory("a partial aggregation"),
                ready::add);
    reader = statement.execution().reader(statement.connector(), request, plan.residual(), sink);
  }

  @Override
  public boolean next() {
    try {
      while (ready.isEmpty() && !finished) {
        TaskContext.get().killTaskIfInterrupted();
        statement.execution().checkCancelled();
        step();
      }
    } catch (IOException | SluiceException e) {
      throw Host.taskFailure("Cannot read " + request.table(), e);
    }
    LoadedBatch batch = ready.poll();
    current = batch == null ? null : SparkColumn.view(batch);
    rowsOut += batch == null ? 0 : batch.rowCount();
    return batch != null;
  }

  @Override
  public ColumnarBatch get() {
    return requireNonNull(current);
  }

  @Override
  public CustomTaskMetric[] currentMetricsValues() {
    reader.publishCounters();
    return CounterMetric.read(statement.spec().catalog(), statement.execution().profile());
  }

  @Override
  public void close() throws IOException {
    try (statement) {
      reader.close();
    }
  }

  private void step() throws IOException {
    if (rowsOut >= request.limit() || !(reader.isReading() || splits.hasNext())) {
      sink.finish();
      finished = true;
    } else if (reader.isReading()) {
      reader.readBatch();
    } else {
      reader.open(statement.connector().decodeSplit(splits.next()));
    }
  }
}
