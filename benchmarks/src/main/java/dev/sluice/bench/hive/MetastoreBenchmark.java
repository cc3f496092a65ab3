package dev.sluice.bench.hive;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import dev.sluice.fixture.hive.MetastoreServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;

/** 100,000 partitions in a real Thrift metastore on Derby, whose own speed is most of the time. */
public final class MetastoreBenchmark implements Benchmark {
  private static final int PARTITIONS = 100_000;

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
    Path folder = Links.partitions(bench, PARTITIONS);
    Path catalogs = bench.scratch();
    try (MetastoreServer server = new MetastoreServer()) {
      Files.writeString(
          catalogs.resolve("thrift.properties"),
          "connector.name=hive\nhive.metastore.uris=" + server.uri() + "\n");
      try (Connection sluice = bench.sluice(catalogs)) {
        Bench.execute(
            sluice,
            "CREATE SCHEMA thrift.bench",
            "USE thrift.bench",
            Links.createPartitioned("t", "INT", folder));
        server.addPartitions("bench", "t", PARTITIONS);
        String label = ", 100,000 partitions over Thrift";
        bench
            .race("LIMIT 10" + label, Contender.sql(sluice, unused -> "SELECT * FROM t LIMIT 10"))
            .run();
        bench
            .race(
                "one partition" + label,
                Contender.sql(
                    sluice,
                    random -> "SELECT sum(id) FROM t WHERE p = " + random.nextInt(PARTITIONS)))
            .run();
      }
    }
  }
}
