package dev.sluice.hive.acid;

import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.storage.FileEntry;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;

/** Takes the uncommitted and the deleted rows out of a file's batches, which stay lazy. */
public final class AcidScanner implements Scanner {
  private final Scanner rows;
  private final int firstHidden;
  private final AcidFile acid;
  private final DeletedRows deleted;
  private final FileEntry file;
  private int[] kept = new int[0];

  /**
   * Filters a scanner, and closes it.
   *
   * @param firstHidden where {@link AcidFile#rowColumns()} start in its batches
   */
  public AcidScanner(
      Scanner rows, int firstHidden, AcidFile acid, DeletedRows deleted, FileEntry file) {
    this.rows = rows;
    this.firstHidden = firstHidden;
    this.acid = acid;
    this.deleted = deleted;
    this.file = file;
  }

  @Override
  public Optional<Batch> next() throws IOException {
    Optional<Batch> next = rows.next();
    if (next.isEmpty() || next.get().rowCount() == 0) {
      return next;
    }
    Batch batch = next.get();
    if (kept.length < batch.rowCount()) {
      kept = new int[batch.rowCount()];
    }
    AcidFile.Origin origin = acid.origin();
    int count = origin == null ? keepEvents(batch) : keepPlain(batch, origin);
    return Optional.of(new Kept(batch, Selection.of(kept, count)));
  }

  @Override
  public boolean guarantees(Predicate conjunct) {
    return rows.guarantees(conjunct);
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }

  private int keepEvents(Batch batch) throws IOException {
    Events events = Events.load(batch, firstHidden);
    long[] writes = events.originalWrites();
    long[] buckets = events.buckets();
    long[] current = events.currentWrites();
    long[] gone = {};
    boolean visible = false;
    int count = 0;
    for (int row = 0; row < batch.rowCount(); row++) {
      // Events come in long runs of one write and bucket.
      if (row == 0
          || writes[row] != writes[row - 1]
          || buckets[row] != buckets[row - 1]
          || current[row] != current[row - 1]) {
        gone = deleted.of(writes[row], buckets[row]);
        visible = acid.window().contains(current[row]);
      }
      events.check(row, Events.INSERT, file);
      if (visible && Arrays.binarySearch(gone, events.rowIds()[row]) < 0) {
        kept[count++] = row;
      }
    }
    return count;
  }

  private int keepPlain(Batch batch, AcidFile.Origin origin) throws IOException {
    long[] positions = Events.longs(batch, firstHidden);
    long[] gone = deleted.of(origin.writeId(), origin.bucket());
    int count = 0;
    for (int row = 0; row < batch.rowCount(); row++) {
      if (Arrays.binarySearch(gone, origin.firstRowId() + positions[row]) < 0) {
        kept[count++] = row;
      }
    }
    return count;
  }

  private record Kept(Batch all, Selection kept) implements Batch {
    @Override
    public int rowCount() {
      return kept.size();
    }

    @Override
    public Vector load(int column, Selection rows) throws IOException {
      return all.load(column, kept.narrow(rows));
    }
  }
}
