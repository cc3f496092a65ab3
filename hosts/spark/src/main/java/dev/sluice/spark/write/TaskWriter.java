package dev.sluice.spark.write;

import dev.sluice.spark.statement.Host;
import dev.sluice.spark.statement.Statement;
import dev.sluice.spark.statement.StatementSpec;
import dev.sluice.spark.value.SparkValues;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.write.Writer;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.jspecify.annotations.Nullable;

/** Stages one task attempt's rows. Closing it before its commit discards them. */
final class TaskWriter implements DataWriter<InternalRow> {
  private static final int BATCH_ROWS = 4096;
  private static final long BATCH_BYTES = 4 << 20;

  /** Opens writers on executors. */
  record Factory(StatementSpec statement, List<Column> columns, byte[] handle)
      implements DataWriterFactory {
    @Override
    public DataWriter<InternalRow> createWriter(int partition, long attempt) {
      return new TaskWriter(this);
    }
  }

  /** A task's fragment, or none if it had no rows. */
  record Staged(List<byte[]> fragments) implements WriterCommitMessage {}

  private final Factory factory;
  private final Statement statement;
  private List<VectorBuilder> builders;
  private int rows;
  private @Nullable Writer writer;

  private TaskWriter(Factory factory) {
    this.factory = factory;
    builders = newBuilders(factory.columns());
    statement = new Statement(factory.statement());
  }

  @Override
  public void write(InternalRow row) {
    long bytes = 0;
    for (int i = 0; i < builders.size(); i++) {
      SparkValues.append(builders.get(i), factory.columns().get(i).type(), row, i);
      bytes += builders.get(i).retainedBytes();
    }
    if (++rows == BATCH_ROWS || bytes >= BATCH_BYTES) {
      flush();
    }
  }

  @Override
  public WriterCommitMessage commit() throws IOException {
    if (rows > 0) {
      flush();
    }
    return new Staged(writer == null ? List.of() : List.of(writer.finish()));
  }

  @Override
  public void abort() {}

  @Override
  public void close() throws IOException {
    try (statement) {
      if (writer != null) {
        writer.close();
      }
    }
  }

  private void flush() {
    try {
      if (writer == null) {
        writer = statement.connector().openWriter(factory.handle(), statement.execution());
      }
      writer.append(new LoadedBatch(rows, builders.stream().map(VectorBuilder::build).toList()));
    } catch (IOException | SluiceException e) {
      throw Host.taskFailure("Cannot stage rows", e);
    }
    builders = newBuilders(factory.columns());
    rows = 0;
  }

  private static List<VectorBuilder> newBuilders(List<Column> columns) {
    return columns.stream().map(column -> VectorBuilder.of(column.type(), 64)).toList();
  }
}
