package dev.sluice.bench.hive;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.fixture.hive.MetastoreServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;

/**
 * 10,000 and 100,000 partitions in a real Thrift metastore on Derby, whose own speed is most of the
 * time.
 */
public final class MetastoreBenchmark implements Benchmark {
  @Override
  public String name() {
    return "metastore";
  }

  @Override
  public boolean runsByDefault() {
    return false;
  }

  @Override
  public void run(Bench bench) throws Exception {
    Path catalogs = bench.scratch();
    try (MetastoreServer server = new MetastoreServer()) {
      Files.writeString(
          catalogs.resolve("thrift.properties"),
          "connector.name=hive\nhive.metastore.uris=" + server.uri() + "\n");
      try (Connection sluice = bench.sluice(catalogs)) {
        Bench.execute(sluice, "CREATE SCHEMA thrift.bench", "USE thrift.bench");
        for (int count : List.of(10_000, 100_000)) {
          String table = "t" + count;
          Bench.execute(
              sluice, Links.createPartitioned(table, "INT", Links.partitions(bench, count)));
          server.addPartitions("bench", table, count);
          String label = ", " + Links.count(count) + " partitions over Thrift";
          String limit = "SELECT * FROM " + table + " LIMIT 10";
          bench.race("LIMIT 10" + label, Contender.sql(sluice, unused -> limit)).run();
          String one = "SELECT sum(id) FROM " + table + " WHERE p = ";
          bench
              .race(
                  "one partition" + label,
                  Contender.sql(sluice, random -> one + random.nextInt(count)))
              .run();
        }
      }
    }
  }
}
