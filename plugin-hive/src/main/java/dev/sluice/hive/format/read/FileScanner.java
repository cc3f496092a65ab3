package dev.sluice.hive.format.read;

import dev.sluice.spi.context.Counters;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Scanner;
import java.io.IOException;
import java.util.Optional;

/** Completes a format's scanner: adds the constant columns, counts bytes and explains failures. */
public final class FileScanner implements Scanner {
  private final ReadPlan plan;
  private final FileRead read;
  private final Scanner stored;

  private FileScanner(ReadPlan plan, FileRead read, Scanner stored) {
    this.plan = plan;
    this.read = read;
    this.stored = stored;
  }

  /** Opens a file, and closes it if that fails. */
  public static Scanner open(ReadPlan plan, FileRead read, FileOpener opener) throws IOException {
    try {
      return new FileScanner(plan, read, opener.open(read));
    } catch (IOException | RuntimeException e) {
      try (read) {
        throw read.explain(plan.format(), e);
      }
    }
  }

  @Override
  public Optional<Batch> next() throws IOException {
    try {
      return stored.next().map(Completed::new);
    } catch (IOException | RuntimeException e) {
      throw read.explain(plan.format(), e);
    }
  }

  @Override
  public boolean guarantees(Predicate conjunct) {
    return stored.guarantees(conjunct);
  }

  @Override
  public void close() throws IOException {
    try (read;
        stored) {
      plan.context().count(Counters.SCAN_BYTES, read.takeBytesRead());
    }
  }

  private final class Completed implements Batch {
    private final Batch batch;

    Completed(Batch batch) {
      this.batch = batch;
    }

    @Override
    public int rowCount() {
      return batch.rowCount();
    }

    @Override
    public Vector load(int column, Selection rows) throws IOException {
      if (!plan.isStored(column)) {
        return new ConstantVector(read.constant(plan.columns().get(column)), rows.size());
      }
      try {
        return batch.load(column, rows);
      } catch (IOException | RuntimeException e) {
        throw read.explain(plan.format(), e);
      }
    }
  }
}
