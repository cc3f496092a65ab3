package dev.sluice.loader.guard;

import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

final class GuardedScanner implements Scanner {
  private final Guard guard;
  private final Scanner scanner;
  private final VectorCheck check;

  GuardedScanner(Guard guard, Scanner scanner, List<Column> columns) {
    this.guard = guard;
    this.scanner = scanner;
    this.check = new VectorCheck(columns);
  }

  @Override
  public Optional<Batch> next() throws IOException {
    Optional<Batch> next = guard.call("Scanner.next", scanner::next);
    if (next.isEmpty()) {
      return next;
    }
    Batch batch = next.get();
    int rowCount = guard.call("Batch.rowCount", batch::rowCount);
    if (rowCount < 0) {
      throw guard.breach("Batch.rowCount", Integer.toString(rowCount));
    }
    return Optional.of(new GuardedBatch(batch, rowCount));
  }

  @Override
  public boolean guarantees(Predicate conjunct) {
    return guard.call("Scanner.guarantees", () -> scanner.guarantees(conjunct));
  }

  @Override
  public void close() throws IOException {
    guard.run("Scanner.close", scanner::close);
  }

  private final class GuardedBatch implements Batch {
    private final Batch batch;
    private final int rowCount;

    GuardedBatch(Batch batch, int rowCount) {
      this.batch = batch;
      this.rowCount = rowCount;
    }

    @Override
    public int rowCount() {
      return rowCount;
    }

    @Override
    public Vector load(int column, Selection rows) throws IOException {
      Vector vector = guard.call("Batch.load", () -> batch.load(column, rows));
      String fault = check.fault(column, vector, rows.size());
      if (fault != null) {
        throw guard.breach("Batch.load", fault);
      }
      return vector;
    }
  }
}
