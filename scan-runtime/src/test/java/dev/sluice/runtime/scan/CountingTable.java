package dev.sluice.runtime.scan;

import dev.sluice.spi.Connector;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.scan.SplitBatch;
import dev.sluice.spi.scan.SplitSource;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** A table of the numbers from 0 and their doubles, which records what the runtime asks of it. */
final class CountingTable implements Connector, Table {
  static final TableName NAME = new TableName("test", "numbers");
  static final Column ID = new Column("id", Type.BIGINT);
  static final Column TWICE = new Column("twice", Type.BIGINT);

  private record Range(long first) implements Split {
    @Override
    public byte[] encode() {
      return ByteBuffer.allocate(8).putLong(first).array();
    }
  }

  final AtomicInteger listings = new AtomicInteger();
  final AtomicInteger openSources = new AtomicInteger();
  final AtomicInteger openScanners = new AtomicInteger();
  final AtomicLong twiceLoaded = new AtomicLong();
  volatile LongConsumer beforeBatch = first -> {};
  Scan.Locality locality = Scan.Locality.LOCAL;
  boolean scannersGuarantee;

  private final int splits;
  private final int rowsPerSplit;

  CountingTable(int splits, int rowsPerSplit) {
    this.splits = splits;
    this.rowsPerSplit = rowsPerSplit;
  }

  @Override
  public TableDefinition definition() {
    return TableDefinition.of(NAME, List.of(ID, TWICE));
  }

  @Override
  public Scan scan(ScanRequest request, ScanContext context) {
    return new Scan() {
      @Override
      public SplitSource splits() {
        listings.incrementAndGet();
        openSources.incrementAndGet();
        return new SplitSource() {
          private long next;

          @Override
          public Optional<SplitBatch> next() {
            return next == splits
                ? Optional.empty()
                : Optional.of(SplitBatch.of(List.of(new Range(next++ * rowsPerSplit))));
          }

          @Override
          public void close() {
            openSources.decrementAndGet();
          }
        };
      }

      @Override
      public Locality locality() {
        return locality;
      }
    };
  }

  @Override
  public StatementScope begin(StatementContext context) {
    throw SluiceException.unsupported("statements");
  }

  @Override
  public Split decodeSplit(byte[] bytes) {
    return new Range(ByteBuffer.wrap(bytes).getLong());
  }

  @Override
  public Scanner open(Split split, ScanRequest request, ScanContext context) {
    openScanners.incrementAndGet();
    long start = ((Range) split).first();
    return new Scanner() {
      private int done;

      @Override
      public Optional<Batch> next() {
        if (done == rowsPerSplit) {
          return Optional.empty();
        }
        beforeBatch.accept(start + done);
        Batch batch = batch(request, start + done, Math.min(1000, rowsPerSplit - done));
        done += batch.rowCount();
        return Optional.of(batch);
      }

      @Override
      public boolean guarantees(Predicate conjunct) {
        return scannersGuarantee;
      }

      @Override
      public void close() {
        openScanners.decrementAndGet();
      }
    };
  }

  private Batch batch(ScanRequest request, long first, int count) {
    return new Batch() {
      @Override
      public int rowCount() {
        return count;
      }

      @Override
      public Vector load(int column, Selection rows) {
        boolean twice = request.columns().get(column).equals(TWICE);
        twiceLoaded.addAndGet(twice ? rows.size() : 0);
        long[] values = new long[rows.size()];
        Arrays.setAll(values, i -> (first + rows.row(i)) * (twice ? 2 : 1));
        return new LongVector(Type.BIGINT, values.length, values, null);
      }
    };
  }
}
