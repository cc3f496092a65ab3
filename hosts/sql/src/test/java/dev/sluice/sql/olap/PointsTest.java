package dev.sluice.sql.olap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sql.testing.SqlFixture;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The points table at its full size, 4 GB of values, in the 1 GB heap of the tests. */
class PointsTest {
  private static final List<Integer> KEYS =
      List.of(
          125447, 438862, 115546, 790033, 752166, 431775, 684646, 198833, 221884, 946484, 46227,
          198630, 943685, 118069, 87285, 392970, 274137, 332659, 593298, 676689, 429644, 319061,
          686460, 616634, 352413, 637306, 874615, 109350, 645968, 22293, 391117, 832557, 834542,
          91019, 297081, 9805, 928880, 299667, 171620, 457837, 632547, 41352, 576781, 410883,
          348778, 554443, 421149, 98005, 901035, 584286, 53838, 329634, 783991, 999654, 335188);

  @Test
  void eachOfFiftyFiveKeysGoesToItsOwnBucket(@TempDir Path directory) throws Exception {
    try (SqlFixture sql = SqlFixture.in(directory)) {
      sql.execute(
          "CREATE SCHEMA olap.s",
          "USE olap.s",
          """
          CREATE TABLE points (address VARCHAR(80) NOT NULL, chain INT NOT NULL, payload STRING)
          UNIQUE KEY (address) DISTRIBUTED BY HASH (address) BUCKETS 128
          PROPERTIES ("replication_num" = "1", "enable_unique_key_merge_on_write" = "true",
                      "disable_auto_compaction" = "true")""");
      for (int first = 0; first < 1_000_000; first += 125_000) {
        sql.execute(
            """
            INSERT INTO points
            SELECT concat('address', lpad(CAST(number + FIRST AS STRING), 9, '0')), (number + FIRST) % 3,
                   repeat(sha2(CAST(number + FIRST AS STRING), 256), 64)
            FROM numbers("number" = "125000")"""
                .replace("FIRST", Integer.toString(first)));
      }
      String query =
          KEYS.stream()
              .map(key -> "'" + address(key) + "'")
              .collect(
                  Collectors.joining(
                      ",", "SELECT * FROM points WHERE address IN (", ") AND chain = 1"));
      List<String> expected = new ArrayList<>();
      for (int key : KEYS) {
        byte[] hash =
            java.security.MessageDigest.getInstance("SHA-256")
                .digest(Integer.toString(key).getBytes(UTF_8));
        if (key % 3 == 1) {
          expected.add(address(key) + "|1|" + HexFormat.of().formatHex(hash).repeat(64));
        }
      }

      assertThat(sql.counters(query))
          .containsAllEntriesOf(
              Map.of(
                  "TabletNum",
                  43L,
                  "KeyRangesBeforeBucketPrune",
                  2365L,
                  "KeyRangesAfterBucketPrune",
                  55L));
      assertThat(sql.rows(query)).containsExactlyInAnyOrderElementsOf(expected);

      sql.execute("SET enable_scan_key_bucket_prune = false");

      assertThat(sql.counters(query))
          .containsAllEntriesOf(Map.of("TabletNum", 43L, "KeyRangesAfterBucketPrune", 2365L));
      assertThat(sql.rows(query)).containsExactlyInAnyOrderElementsOf(expected);
      assertThat(sql.rows("SELECT count(*), count(payload) FROM points"))
          .containsExactly("1000000|1000000");
    }
  }

  private static String address(int key) {
    return String.format(Locale.ROOT, "address%09d", key);
  }
}
