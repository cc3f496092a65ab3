package dev.sluice.hive.hadoop;

import static dev.sluice.hive.Failures.assertFails;
import static dev.sluice.hive.TestCatalog.row;
import static dev.sluice.hive.TestCatalog.storage;
import static dev.sluice.hive.TestCatalog.write;
import static dev.sluice.spi.SluiceException.Kind.EXTERNAL;
import static dev.sluice.spi.SluiceException.Kind.UNSUPPORTED;
import static dev.sluice.spi.SluiceException.Kind.USER_ERROR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.fixture.hive.HdfsServer;
import dev.sluice.fixture.hive.TcpProxy;
import dev.sluice.hive.TestCatalog;
import dev.sluice.spi.table.TableChange;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.InputFile;
import dev.sluice.storage.Location;
import dev.sluice.storage.OutputFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class HdfsTest {
  private final HdfsServer hdfs = HdfsServer.shared();
  private final String directory = hdfs.newDirectory();
  @TempDir private Path base;

  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "ORC", "TEXTFILE"})
  void managedTableLivesAndDiesOnHdfs(String format) throws IOException {
    try (TestCatalog catalog =
            TestCatalog.in(base, "hive.warehouse.dir", directory, "hive.metastore.dir", "meta");
        HadoopStore store = store()) {
      catalog.create(
          catalog.define("t", "id int, p string", "p").withStorage(storage(format, null)));
      catalog.insert("t", List.of(row(1, "a:b 5%"), row(2, "é")));
      catalog.insert("t", List.of(row(3, "é")));
      assertThat(catalog.rows("t")).containsExactlyInAnyOrder("1|a:b 5%", "2|é", "3|é");

      catalog.run(scope -> scope.dropTable(catalog.name("t")));
      catalog.run(scope -> scope.dropSchema(catalog.schema()));
      assertThat(store.list(Location.parse(directory)).toList()).isEmpty();
    }
  }

  @Test
  void nameServiceComesFromTheCatalogsConfigurationFiles() throws IOException {
    String site =
        site(
            Map.of(
                "fs.defaultFS", "hdfs://cluster",
                "dfs.nameservices", "cluster",
                "dfs.ha.namenodes.cluster", "one",
                "dfs.namenode.rpc-address.cluster.one", "127.0.0.1:" + hdfs.port(),
                "dfs.client.failover.proxy.provider.cluster",
                    "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider"));
    put("a", "1\n");
    String path = Location.parse(directory).path();
    try (TestCatalog catalog = TestCatalog.in(base, "hive.config.resources", site)) {
      catalog.external("named", "hdfs://cluster" + path, "id int");
      catalog.external("bare", "hdfs://" + path, "id int");
      assertThat(catalog.rows("named")).containsExactly("1");
      assertThat(catalog.rows("bare")).containsExactly("1");
    }
  }

  @Test
  void rowsReachAPartitionOnAnotherFileSystem() throws IOException {
    try (TestCatalog catalog = TestCatalog.in(base);
        HadoopStore store = store()) {
      catalog.create(catalog.define("t", "id int, p int", "p"));
      catalog.alter(
          "t", new TableChange.AddValuePartition(Map.of("p", "1"), Optional.of(directory)));
      catalog.insert("t", List.of(row(1, 1), row(2, 2)));
      assertThat(catalog.rows("t")).containsExactlyInAnyOrder("1|1", "2|2");
      assertThat(store.list(Location.parse(directory)).toList()).hasSize(1);
    }
  }

  @Test
  void listingRunsOverManyPages() throws IOException {
    try (HadoopStore store = store()) {
      Location root = Location.parse(directory);
      for (int i = 0; i < 330; i++) {
        store.createDirectories(root.child("d" + i));
      }
      assertThat(store.list(root).toList()).hasSize(330).doesNotHaveDuplicates();
    }
  }

  @Test
  void fileThatChangedOrVanishedIsAnError() throws IOException {
    FileEntry listed = put("a", "1\n");
    put("a", "2\n");
    try (HadoopStore store = store();
        InputFile stale = store.open(listed)) {
      assertFails(() -> stale.read(0, 2), EXTERNAL, "changed");
      store.delete(listed.location());
      assertThatThrownBy(() -> stale.read(0, 2)).isInstanceOf(NoSuchFileException.class);
    }
  }

  @ParameterizedTest
  @EnumSource(TcpProxy.Fault.class)
  void brokenListingFailsAndTheNextOneWorks(TcpProxy.Fault fault) throws IOException {
    put("a", "1\n");
    try (TcpProxy proxy = new TcpProxy(hdfs.port());
        TestCatalog catalog =
            TestCatalog.in(
                base, "hive.config.resources", site(Map.of("ipc.client.rpc-timeout.ms", "2000")))) {
      catalog.external(
          "t", "hdfs://127.0.0.1:" + proxy.port() + Location.parse(directory).path(), "id int");
      proxy.spoil("getListing", fault, Integer.MAX_VALUE);
      assertFails(() -> catalog.rows("t"), EXTERNAL, "127.0.0.1:" + proxy.port());
      proxy.spoil("", fault, 0);
      assertThat(catalog.rows("t")).containsExactly("1");
    }
  }

  @Test
  void whatCannotBeReachedIsRefusedByName() throws IOException {
    put("a", "1\n");
    String kerberos = site(Map.of("hadoop.security.authentication", "kerberos"));
    try (TestCatalog secured = TestCatalog.in(base, "hive.config.resources", kerberos);
        TestCatalog mistyped = TestCatalog.in(base, "hive.config.resources", "absent.xml");
        TestCatalog stranger = TestCatalog.in(base, "hive.user", "stranger")) {
      assertFails(() -> secured.external("t", directory, "id int"), UNSUPPORTED, "Kerberos");
      assertFails(() -> mistyped.external("t", directory, "id int"), USER_ERROR, "absent.xml");
      assertFails(() -> stranger.external("t", "nofs://a/b", "id int"), UNSUPPORTED, "'nofs'");
      stranger.external("t", directory, "id int");
      assertFails(() -> stranger.insert("t", List.of(row(2))), USER_ERROR, "denied", "hive.user");
    }
  }

  @Test
  void malformedConfigurationIsNamedWithItsLine() throws IOException {
    try (TestCatalog catalog =
        TestCatalog.in(base, "hive.config.resources", site(Map.of("a", "b&c")))) {
      assertFails(
          () -> catalog.external("t", directory, "id int"), USER_ERROR, "my site.xml", "[1,");
    }
  }

  private static HadoopStore store() {
    return new HadoopStore(List.of(), System.getProperty("user.name"));
  }

  private FileEntry put(String name, String text) throws IOException {
    try (HadoopStore store = store();
        OutputFile file = store.create(Location.parse(directory).child(name))) {
      file.write(text.getBytes(UTF_8));
      return file.commit();
    }
  }

  private String site(Map<String, String> properties) throws IOException {
    StringBuilder xml = new StringBuilder("<configuration>");
    properties.forEach(
        (name, value) ->
            xml.append(
                "<property><name>%s</name><value>%s</value></property>".formatted(name, value)));
    return write(base.resolve("my site.xml"), xml + "</configuration>").toString();
  }
}
