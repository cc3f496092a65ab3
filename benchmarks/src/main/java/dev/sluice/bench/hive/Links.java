package dev.sluice.bench.hive;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Datasets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Large tables made of hard links to the small files, so that they take no space. */
final class Links {
  private Links() {}

  /** A folder with some copies of every small file. */
  static Path copies(Bench bench, int copies) throws Exception {
    Path files = Datasets.files(bench);
    return bench.dataset(
        "files-x" + copies,
        folder -> {
          for (int i = 0; i < copies * Datasets.FILES; i++) {
            Files.createLink(folder.resolve("part-" + i + ".parquet"), source(files, i));
          }
        });
  }

  /** A folder of partitions {@code p=0} and on, each with one small file. */
  static Path partitions(Bench bench, int count) throws Exception {
    Path files = Datasets.files(bench);
    return bench.dataset(
        "partitions-" + count,
        folder -> {
          for (int i = 0; i < count; i++) {
            Path partition = Files.createDirectory(folder.resolve("p=" + i));
            Files.createLink(partition.resolve("part.parquet"), source(files, i));
          }
        });
  }

  /** The statement that makes a folder of {@link #partitions} a table, with none added yet. */
  static String createPartitioned(String table, String keyType, Path folder) {
    return "CREATE EXTERNAL TABLE %s PARTITIONED BY (p %s) STORED AS PARQUET LOCATION %s"
        .formatted(table, keyType, Bench.literal(folder));
  }

  static String count(int number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  private static Path source(Path files, int index) {
    return files.resolve(String.format(Locale.ROOT, "part-%05d.parquet", index % Datasets.FILES));
  }
}
