package dev.sluice.olap;

import dev.sluice.kit.Ability;
import dev.sluice.kit.ConnectorConformance;
import dev.sluice.kit.SampleTable;
import dev.sluice.kit.Sandbox;
import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The conformance kit on a duplicate-key table of every type, with indexes. */
class DuplicateKeyConformanceTest extends ConnectorConformance {
  static final List<Column> COLUMNS =
      List.of(
          new Column("id", Type.BIGINT, false),
          new Column("name", Type.STRING),
          new Column("day", Type.DATE),
          new Column("flag", Type.BOOLEAN),
          new Column("tiny", Type.TINYINT),
          new Column("small", Type.SMALLINT),
          new Column("number", Type.INT),
          new Column("single", Type.FLOAT),
          new Column("ratio", Type.DOUBLE),
          new Column("price", Type.decimal(12, 2)),
          new Column("wide", Type.decimal(38, 4)),
          new Column("code", Type.character(12)),
          new Column("raw", Type.BINARY),
          new Column("seen", Type.TIMESTAMP),
          new Column("sent", Type.INSTANT),
          new Column("tags", Type.parse("array<string>")),
          new Column("scores", Type.parse("map<string, decimal(30,2)>")),
          new Column("place", Type.parse("struct<x:double, path:array<int>>")));

  TableDefinition definition() {
    return TableDefinition.of(new TableName("kit", "sample"), COLUMNS)
        .withKey(new Key(List.of("name", "day"), false))
        .withDistribution(new Distribution(List.of("name"), 3))
        .withIndexes(
            List.of(
                new Index("by_number", "number", Index.Kind.BITMAP, Optional.empty()),
                new Index("by_code", "code", Index.Kind.INVERTED, Optional.empty())));
  }

  @Override
  protected ConnectorProvider provider() {
    return new OlapProvider();
  }

  @Override
  protected Map<String, String> catalogProperties() {
    return Map.of("olap.data.dir", "data");
  }

  @Override
  protected Map<String, String> settings() {
    return Map.of("parallel_scan_min_rows_per_scanner", "40");
  }

  @Override
  protected SampleTable sampleTable(Sandbox sandbox) throws IOException {
    return sandbox.createTable(
        definition().withProperties(Map.of("disable_auto_compaction", "true")));
  }

  @Override
  protected Set<Ability> abilities() {
    return Set.of(
        Ability.LAZY_SPLITS,
        Ability.GUARANTEES,
        Ability.INSERT,
        Ability.CREATE_AS,
        Ability.DELETE,
        Ability.UPDATE);
  }
}
