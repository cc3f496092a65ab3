package dev.sluice.hive.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** Reads damaged files. Anything but sound vectors or a clean error fails the caller. */
public final class Damage {
  private Damage() {}

  /** A copy with a few bytes changed. */
  public static byte[] of(byte[] file, Random random) {
    byte[] damaged = file.clone();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      damaged[random.nextInt(damaged.length)] =
          (byte) new int[] {0, 1, 0x7F, 0xFF, random.nextInt()}[random.nextInt(5)];
    }
    return damaged;
  }

  /** Returns whether the file was refused. */
  public static boolean read(FileFormat format, List<Column> columns, byte[] bytes, int mostBatches)
      throws IOException {
    RecordingContext context = new RecordingContext();
    context.memoryLimit = 64 << 20;
    MemoryFile file = new MemoryFile("damaged-file", bytes, bytes.length % 2 == 0);
    List<Predicate> conjuncts =
        List.of(
            new Or(
                List.of(
                    new IsNull(columns.get(0)),
                    new Comparison(columns.get(1), Comparison.Operator.NOT_EQUAL, 3L))));
    try (Scanner scanner =
        new FormatReader(format, columns, columns, conjuncts, context)
            .open(file, 0, bytes.length, Map.of())) {
      Optional<Batch> batch = scanner.next();
      for (int i = 0; i < mostBatches && batch.isPresent(); i++, batch = scanner.next()) {
        int[] rows =
            IntStream.range(0, batch.get().rowCount())
                .filter(row -> bytes.length % 3 > 0 || row % 5 == 2)
                .toArray();
        for (int column = 0; column < columns.size(); column++) {
          touch(batch.get().load(column, Selection.of(rows, rows.length)), rows.length);
        }
      }
      return false;
    } catch (SluiceException e) {
      if (!e.getMessage().contains("damaged-file")
          && e.kind() != SluiceException.Kind.LIMIT_EXCEEDED) {
        throw e;
      }
      return true;
    } finally {
      assertThat(file.closes).isEqualTo(1);
      assertThat(context.memory).isZero();
    }
  }

  private static void touch(Vector values, int size) {
    assertThat(values.size()).isEqualTo(size);
    Vector copy = values.copy();
    for (int row = 0; row < size; row++) {
      assertThat(copy.get(row) == null).isEqualTo(values.isNull(row));
    }
  }
}
