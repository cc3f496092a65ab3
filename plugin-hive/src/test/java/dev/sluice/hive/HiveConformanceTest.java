package dev.sluice.hive;

import dev.sluice.fixture.hive.MetastoreServer;
import dev.sluice.kit.Ability;
import dev.sluice.kit.ConnectorConformance;
import dev.sluice.kit.SampleTable;
import dev.sluice.kit.Sandbox;
import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Nested;

/** The conformance kit, on each format and metastore. */
class HiveConformanceTest {
  private static final String SCALARS =
      "id bigint, flag boolean, small smallint, real double, money decimal(12,2),"
          + " huge decimal(30,4), name string, day date, moment timestamp, bytes binary";
  private static final String NESTED = ", list array<int>, pair struct<a:string,b:map<string,int>>";

  abstract static class Sample extends ConnectorConformance {
    private final String format;
    private final String columns;
    private final List<String> keys;

    Sample(String format, String columns, String... keys) {
      this.format = format;
      this.columns = columns;
      this.keys = List.of(keys);
    }

    @Override
    protected ConnectorProvider provider() {
      return new HiveProvider();
    }

    @Override
    protected Map<String, String> catalogProperties() {
      return Map.of("hive.warehouse.dir", "warehouse");
    }

    @Override
    protected Map<String, String> settings() {
      return Map.of("file_split_size", "8kB");
    }

    @Override
    protected Set<Ability> abilities() {
      return Set.of(Ability.LAZY_SPLITS, Ability.GUARANTEES, Ability.INSERT, Ability.CREATE_AS);
    }

    @Override
    protected SampleTable sampleTable(Sandbox sandbox) throws IOException {
      TableDefinition table =
          TableDefinition.of(new TableName("kit", "sample"), TestCatalog.columns(columns))
              .withStorage(TestCatalog.storage(format, null));
      return sandbox.createTable(
          keys.isEmpty() ? table : table.withPartitioning(new Partitioning.ByValue(keys)));
    }
  }

  @Nested
  class PartitionedParquet extends Sample {
    PartitionedParquet() {
      super("PARQUET", SCALARS + NESTED + ", region string", "region");
    }
  }

  @Nested
  class OrcOnThrift extends Sample {
    OrcOnThrift() {
      // The kit writes a time in the last second of 1969, which the ORC writer refuses.
      super("ORC", SCALARS.replace(", moment timestamp", "") + NESTED + ", month int", "month");
    }

    @Override
    protected Map<String, String> catalogProperties() {
      return Map.of(
          "hive.warehouse.dir", "warehouse", "hive.metastore.uris", MetastoreServer.shared().uri());
    }
  }
}
