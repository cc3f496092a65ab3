package dev.sluice.spark.write;

import static java.util.Objects.requireNonNull;

import dev.sluice.spark.statement.CatalogSpec;
import dev.sluice.spark.statement.Statement;
import dev.sluice.spark.statement.StatementSpec;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.write.Write;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.jspecify.annotations.Nullable;

/** The driver's side of a write. It begins when the job does, so that EXPLAIN stages nothing. */
public final class SparkWrite implements WriteBuilder, org.apache.spark.sql.connector.write.Write {
  private final CatalogSpec catalog;
  private final List<Column> columns;
  private final Function<Statement, Write> begin;

  /** {@code begin} starts a write whose batches hold {@code columns}. */
  public SparkWrite(CatalogSpec catalog, List<Column> columns, Function<Statement, Write> begin) {
    this.catalog = catalog;
    this.columns = columns;
    this.begin = begin;
  }

  @Override
  public SparkWrite build() {
    return this;
  }

  @Override
  public String description() {
    return "Sluice";
  }

  @Override
  public BatchWrite toBatch() {
    return new Job();
  }

  private final class Job implements BatchWrite {
    private @Nullable Statement statement;
    private @Nullable Write write;

    @Override
    public DataWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
      Statement opened = new Statement(StatementSpec.now(catalog));
      statement = opened;
      try {
        Write begun = begin.apply(opened);
        write = begun;
        return new TaskWriter.Factory(opened.spec(), columns, opened.call(scope -> begun.handle()));
      } catch (RuntimeException e) {
        abort(new WriterCommitMessage[0]);
        throw e;
      }
    }

    /**
     * Spark passes one message for each task, from the attempt that won, and aborts if this fails.
     */
    @Override
    public void commit(WriterCommitMessage[] messages) {
      List<byte[]> fragments =
          Arrays.stream(messages)
              .flatMap(message -> ((TaskWriter.Staged) message).fragments().stream())
              .toList();
      try {
        requireNonNull(write).commit(fragments);
      } catch (IOException e) {
        throw SluiceException.wrap("Cannot commit to catalog " + catalog.name(), e);
      }
      write = null;
      requireNonNull(statement).close();
    }

    @Override
    public void abort(WriterCommitMessage[] messages) {
      try (Statement open = statement) {
        if (write != null) {
          write.abort();
        }
      } catch (IOException e) {
        throw SluiceException.wrap(
            "Cannot discard the rows staged in catalog " + catalog.name(), e);
      }
    }
  }
}
