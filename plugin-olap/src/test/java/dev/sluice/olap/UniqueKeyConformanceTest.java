package dev.sluice.olap;

import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import java.util.List;
import java.util.Optional;

/** The conformance kit on a partitioned, merge-on-write table. */
class UniqueKeyConformanceTest extends DuplicateKeyConformanceTest {
  @Override
  TableDefinition definition() {
    return TableDefinition.of(new TableName("kit", "sample"), COLUMNS)
        .withKey(new Key(List.of("id"), true))
        .withPartitioning(
            new Partitioning.ByRange(
                "id",
                List.of(
                    new Partitioning.Range("low", Optional.of("700")),
                    new Partitioning.Range("rest", Optional.empty()))))
        .withDistribution(new Distribution(List.of("id"), 2));
  }
}
