package dev.sluice.sql.operator;

import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.Connector;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.scan.SplitSource;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableDefinition;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** A table of batches in memory, a split each, that reports when it opens one. */
record BatchTable(TableDefinition definition, List<LoadedBatch> batches, IntConsumer onOpen)
    implements Table, Connector {
  private record Part(int index) implements Split {
    @Override
    public byte[] encode() {
      throw new UnsupportedOperationException();
    }
  }

  Operator scanIn(Execution execution) {
    ScanRequest request = ScanRequest.of(definition.name(), definition.columns(), List.of());
    return new ScanOperator(execution, execution.scan(this, this, request), request);
  }

  @Override
  public Scan scan(ScanRequest request, ScanContext context) {
    return () -> SplitSource.of(IntStream.range(0, batches.size()).mapToObj(Part::new).toList());
  }

  @Override
  public Scanner open(Split split, ScanRequest request, ScanContext context) {
    int index = ((Part) split).index();
    onOpen.accept(index);
    Queue<Batch> left = new ArrayDeque<>(List.of(batches.get(index)));
    return () -> Optional.ofNullable(left.poll());
  }

  @Override
  public StatementScope begin(StatementContext context) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Split decodeSplit(byte[] bytes) {
    throw new UnsupportedOperationException();
  }
}
