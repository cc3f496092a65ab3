package dev.sluice.hive.metastore.thrift;

import static dev.sluice.hive.Failures.assertFails;
import static dev.sluice.hive.TestCatalog.row;
import static dev.sluice.hive.TestCatalog.storage;
import static dev.sluice.hive.TestCatalog.write;
import static dev.sluice.spi.SluiceException.Kind.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.hive.RawMetastore;
import dev.sluice.hive.TestCatalog;
import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.metastore.MetastoreContract;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThriftMetastoreTest extends MetastoreContract {
  private final RawMetastore hive = new RawMetastore();

  ThriftMetastoreTest() throws TException {}

  @Override
  protected Map<String, String> keys() {
    return Map.of(
        "hive.warehouse.dir",
        "warehouse",
        "hive.metastore.uris",
        RawMetastore.uri(RawMetastore.port()));
  }

  @AfterEach
  void disconnect() {
    hive.close();
  }

  @Test
  void partitionKeepsItsOwnFormatAndColumns() throws Exception {
    catalog.create(catalog.define("t", "id bigint, name string, added int, p int", "p"));
    catalog.insert("t", List.of(row(1, "parquet", 5, 1)));
    write(base.resolve("old/a"), "2,text,99\n");
    addPartition(
        "2",
        storage -> {
          storage.setLocation(base.resolve("old").toString());
          storage.setCols(
              List.of(new FieldSchema("id", "int", ""), new FieldSchema("renamed", "string", "")));
          storage.setInputFormat(FileFormat.Kind.TEXT.inputFormat());
          storage.getSerdeInfo().setSerializationLib(FileFormat.Kind.TEXT.serde());
          storage.getSerdeInfo().setParameters(Map.of("field.delim", ","));
        });
    assertThat(catalog.rows("t")).containsExactlyInAnyOrder("1|parquet|5|1", "2|text|NULL|2");

    assertFails(
        () -> catalog.insert("t", List.of(row(3, "a", 1, 1), row(4, "b", 1, 2))),
        UNSUPPORTED,
        "p=2",
        "another format");
    assertThat(catalog.rows("t")).hasSize(2);
  }

  @Test
  void partitionOfAnUnknownFormatFailsOnlyTheScansThatNeedIt() throws Exception {
    catalog.create(catalog.define("t", "id int, p int", "p"));
    catalog.insert("t", List.of(row(1, 1)));
    addPartition(
        "2",
        storage -> {
          storage.unsetLocation();
          storage.setInputFormat("org.apache.hadoop.mapred.SequenceFileInputFormat");
        });
    assertFails(() -> catalog.rows("t"), UNSUPPORTED, "SequenceFile");
    assertThat(catalog.rows("t", equal(new Column("p", Type.INT), 1L))).containsExactly("1|1");
  }

  @ParameterizedTest
  @CsvSource({
    "table_type, ICEBERG, Iceberg",
    "spark.sql.sources.provider, delta, Delta Lake",
    "spark.sql.sources.provider, hudi, Hudi",
    "spark.sql.sources.provider, csv, data source csv",
    "storage_handler, org.apache.hadoop.hive.hbase.HBaseStorageHandler, HBaseStorageHandler"
  })
  void otherTableFormatsAreRefusedByName(String key, String value, String named) throws Exception {
    catalog.create(catalog.define("t", "id int"));
    hive.redefine(catalog.name("t"), table -> table.putToParameters(key, value));
    assertFails(() -> catalog.rows("t"), UNSUPPORTED, named);
    assertFails(() -> catalog.insert("t", List.of(row(1))), UNSUPPORTED, named);
    assertFails(() -> catalog.run(scope -> scope.dropTable(catalog.name("t"))), UNSUPPORTED, named);
  }

  @Test
  void viewIsRefusedByName() throws Exception {
    catalog.create(catalog.define("t", "id int"));
    hive.redefine(
        catalog.name("t"),
        table -> {
          table.setTableType("VIRTUAL_VIEW");
          table.getSd().unsetLocation();
          table.getSd().unsetInputFormat();
          table.getSd().getSerdeInfo().unsetSerializationLib();
        });
    assertFails(() -> catalog.rows("t"), UNSUPPORTED, "is a view");
  }

  @Test
  void bucketedTableIsReadButNotWritten() throws Exception {
    catalog.create(catalog.define("t", "id int"));
    catalog.insert("t", List.of(row(1)));
    hive.redefine(
        catalog.name("t"),
        table -> {
          table.getSd().setBucketCols(List.of("id"));
          table.getSd().setNumBuckets(4);
        });
    catalog.run(scope -> scope.refresh(catalog.name("t")));
    assertThat(catalog.rows("t")).containsExactly("1");
    assertFails(() -> catalog.insert("t", List.of(row(2))), UNSUPPORTED, "bucketed");
  }

  @Test
  void columnOfAnUnknownTypeFailsOnlyWhenSelected() throws Exception {
    write(base.resolve("data/a"), "1\n");
    catalog.external("t", base.resolve("data"), "id int");
    hive.redefine(
        catalog.name("t"),
        table -> table.getSd().addToCols(new FieldSchema("u", "uniontype<int,string>", "")));
    assertFails(() -> catalog.rows("t"), UNSUPPORTED, "uniontype");
    assertThat(
            catalog.rows(
                "t", all -> ScanRequest.of(all.table(), all.columns().subList(0, 1), List.of())))
        .containsExactly("1");
  }

  @Test
  void insertStopsHiveTrustingOldStatistics() throws Exception {
    String exact = "COLUMN_STATS_ACCURATE";
    String schema = catalog.schema();
    catalog.create(catalog.define("t", "id int, p int", "p"));
    catalog.insert("t", List.of(row(1, 1)));
    Partition partition = hive.client().get_partitions_by_names(schema, "t", List.of("p=1")).get(0);
    partition.putToParameters(exact, "{\"BASIC_STATS\":\"true\"}");
    hive.client().alter_partition(schema, "t", partition);
    catalog.create(catalog.define("u", "id int"));
    hive.redefine(
        catalog.name("u"), table -> table.putToParameters(exact, "{\"BASIC_STATS\":\"true\"}"));
    assertThat(hive.table(catalog.name("u")).getParameters()).containsKey(exact);

    catalog.insert("t", List.of(row(2, 1)));
    catalog.insert("u", List.of(row(2)));
    assertThat(
            hive.client()
                .get_partitions_by_names(schema, "t", List.of("p=1"))
                .get(0)
                .getParameters())
        .doesNotContainKey(exact);
    assertThat(hive.table(catalog.name("u")).getParameters()).doesNotContainKey(exact);
  }

  @Test
  void withoutAWarehouseTheServerPlacesTables() throws IOException {
    Map<String, String> keys = Map.of("hive.metastore.uris", keys().get("hive.metastore.uris"));
    try (TestCatalog bare = new TestCatalog(base, catalog.schema() + "_bare", keys)) {
      bare.run(scope -> scope.createSchema(bare.schema()));
      bare.create(bare.define("t", "id int").withStorage(storage("TEXTFILE", null)));
      bare.insert("t", List.of(row(1)));
      assertThat(bare.rows("t")).containsExactly("1");
      assertThat(bare.directory("t")).doesNotExist();
    }
  }

  private void addPartition(String value, Consumer<StorageDescriptor> change) throws TException {
    Partition partition = new Partition();
    partition.setDbName(catalog.schema());
    partition.setTableName("t");
    partition.setValues(List.of(value));
    partition.setSd(hive.table(catalog.name("t")).getSd());
    change.accept(partition.getSd());
    hive.client().add_partitions(List.of(partition));
  }
}
