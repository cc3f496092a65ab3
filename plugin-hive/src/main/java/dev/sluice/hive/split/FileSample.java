package dev.sluice.hive.split;

import dev.sluice.spi.scan.Sample;
import dev.sluice.spi.scan.Scan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** {@code TABLESAMPLE}: whole files, shuffled by the seed and taken until the size is reached. */
final class FileSample {
  private FileSample() {}

  static List<TableFile> choose(List<TableFile> all, Sample sample, RowCounts rowCounts)
      throws IOException {
    List<TableFile> files = new ArrayList<>(all);
    // Listings come in no promised order.
    files.sort(Comparator.comparing(file -> file.entry().location().path()));
    Collections.shuffle(files, new Random(new SplittableRandom(sample.seed()).nextLong()));
    boolean byRows = sample.unit() == Sample.Unit.ROWS;
    long bytes = files.stream().mapToLong(file -> file.entry().length()).sum();
    long missing = (long) Math.ceil(byRows ? sample.amount() : bytes * (sample.amount() / 100));
    int taken = 0;
    while (missing > 0 && taken < files.size()) {
      TableFile file = files.get(taken++);
      long length = file.entry().length();
      missing -= byRows ? rowCounts.count(file, length, missing) : length;
    }
    return files.subList(0, taken);
  }

  static Scan.Estimate scale(Scan.Estimate whole, Sample sample) {
    double all = sample.unit() == Sample.Unit.ROWS ? (double) Math.max(1, whole.rows()) : 100;
    double share = Math.min(1, sample.amount() / all);
    return new Scan.Estimate((long) (whole.rows() * share), (long) (whole.bytes() * share));
  }
}
