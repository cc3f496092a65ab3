package dev.sluice.hive.metastore.embedded;

import dev.sluice.hive.TestCatalog;
import dev.sluice.spi.table.TableChange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Adds partitions to table {@code t} from a JVM of its own. It prints a mark once it has begun. */
final class SecondProcess {
  static final int PARTITIONS = 100;

  private SecondProcess() {}

  public static void main(String[] arguments) throws IOException {
    Map<String, String> keys = Map.of("hive.warehouse.dir", "warehouse");
    try (TestCatalog catalog = new TestCatalog(Path.of(arguments[0]), arguments[1], keys)) {
      for (int i = 0; i < PARTITIONS; i++) {
        addPartition(catalog, "second" + i);
        System.out.print('!');
        System.out.flush();
      }
    }
  }

  static void addPartition(TestCatalog catalog, String value) throws IOException {
    catalog.alter("t", new TableChange.AddValuePartition(Map.of("p", value), Optional.empty()));
  }
}
