package dev.sluice.hive.metastore.thrift;

import static dev.sluice.hive.TestCatalog.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.fixture.hive.MetastoreServer;
import dev.sluice.fixture.hive.TcpProxy;
import dev.sluice.hive.RawMetastore;
import dev.sluice.hive.TestCatalog;
import dev.sluice.hive.metastore.Metastore;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A large table in a real metastore. {@code -Dsluice.partitions=100000} makes it larger. */
class ManyPartitionsTest {
  private static final int PARTITIONS = Integer.getInteger("sluice.partitions", 3000);

  @Test
  void scansFetchOnlyThePartitionsThatTheyRead(@TempDir Path base) throws IOException {
    MetastoreServer server = MetastoreServer.shared();
    try (TcpProxy proxy = new TcpProxy(server.port());
        TestCatalog catalog =
            TestCatalog.in(base, "hive.metastore.uris", RawMetastore.uri(proxy.port()))) {
      catalog.external("t", base.resolve("data"), "id int, p int", "p");
      server.addPartitions(catalog.schema(), "t", PARTITIONS);
      write(base.resolve("data/p=0/a"), "1\n");
      write(base.resolve("data/p=2999/a"), "2\n");
      Column p = new Column("p", Type.INT);

      assertThat(catalog.rows("t", new Comparison(p, Comparison.Operator.EQUAL, 2999L)))
          .containsExactly("2|2999");
      assertThat(proxy.requestsWith("get_partitions_by_names")).isZero();
      assertThat(catalog.counter(Counters.METASTORE_CALLS)).isLessThanOrEqualTo(3);

      assertThat(catalog.rows("t", request -> request.withLimit(1))).containsExactly("1|0");
      assertThat(proxy.requestsWith("p=999")).isZero();

      long before = proxy.requestsWith("get_partitions_by_names");
      assertThat(catalog.rows("t", new Comparison(p, Comparison.Operator.LESS, 3000L)))
          .containsExactlyInAnyOrder("1|0", "2|2999");
      assertThat(proxy.requestsWith("get_partitions_by_names") - before)
          .isBetween(3000L / Metastore.PARTITION_BATCH, 20L);
    }
  }
}
