package dev.sluice.bench.soak;

import dev.sluice.bench.Bench;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/**
 * One session of the soak run, which knows the right answer to all that it asks.
 *
 * <p>It owns some keys of a shared table, and keeps their values in a map. Each write sets a pair
 * of keys to opposite values, so the sum over the whole table is zero whatever the others are
 * doing.
 */
final class Client implements AutoCloseable {
  private static final long FACTS = 200_000;
  private static final int PAIRS = 20;

  /** What a client does, with how often in a thousand. */
  enum Action {
    LOOKUP(400),
    SUM_LEDGER(120),
    SCAN_FACTS(120),
    UPSERT(120),
    UPDATE(50),
    DELETE(40),
    CREATE_AND_DROP(30),
    CANCEL(50),
    ABANDON(55),
    COMPACT(13),
    RELOAD(2);

    private final int weight;

    Action(int weight) {
      this.weight = weight;
    }
  }

  private final int id;
  private final Connection connection;
  private final Map<Action, LongAdder> done;
  private final Random random;
  private final Map<Long, Long> balances = new HashMap<>();
  private final List<Action> choices =
      Stream.of(Action.values())
          .flatMap(action -> Collections.nCopies(action.weight, action).stream())
          .toList();

  Client(int id, Connection connection, Map<Action, LongAdder> done) {
    this.id = id;
    this.connection = connection;
    this.done = done;
    this.random = new Random(id);
  }

  static void createTables(Connection connection) throws SQLException {
    Bench.execute(
        connection,
        "CREATE TABLE olap.bench.ledger (k BIGINT NOT NULL, v BIGINT) UNIQUE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 8",
        "CREATE TABLE hive.bench.facts (n BIGINT, word STRING) PARTITIONED BY (part BIGINT) STORED AS PARQUET",
        "INSERT INTO hive.bench.facts SELECT number, CAST(number AS STRING), number % 20 FROM numbers(\"number\"=\""
            + FACTS
            + "\")");
  }

  /** Acts until a value of {@link System#nanoTime()}, and gives the number of actions. */
  int runUntil(long end) throws SQLException {
    int count = 0;
    for (; System.nanoTime() - end < 0; count++) {
      Action action = choices.get(random.nextInt(choices.size()));
      act(action, 2L * (id * (long) PAIRS + random.nextInt(PAIRS)));
      done.computeIfAbsent(action, unused -> new LongAdder()).increment();
    }
    return count;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private void act(Action action, long key) throws SQLException {
    String pair = " WHERE k IN (" + key + ", " + (key + 1) + ")";
    long amount = 1L + random.nextInt((int) FACTS - 1);
    switch (action) {
      case LOOKUP ->
          expect(
              2 * balances.getOrDefault(key, 0L),
              "SELECT sum(abs(v)) FROM olap.bench.ledger" + pair);
      case SUM_LEDGER -> expect(0, "SELECT sum(v) FROM olap.bench.ledger");
      case SCAN_FACTS ->
          expect(
              amount * (amount - 1) / 2, "SELECT sum(n) FROM hive.bench.facts WHERE n < " + amount);
      case UPSERT -> {
        execute(
            "INSERT INTO olap.bench.ledger VALUES ("
                + key
                + ", "
                + amount
                + "), ("
                + (key + 1)
                + ", "
                + -amount
                + ")");
        balances.put(key, amount);
      }
      case UPDATE -> {
        execute("UPDATE olap.bench.ledger SET v = v + CASE WHEN v > 0 THEN 1 ELSE -1 END" + pair);
        balances.computeIfPresent(key, (unused, balance) -> balance + 1);
      }
      case DELETE -> {
        execute("DELETE FROM olap.bench.ledger" + pair);
        balances.remove(key);
      }
      case CREATE_AND_DROP -> {
        String table = "hive.bench.copy" + id;
        execute(
            "CREATE TABLE "
                + table
                + " STORED AS PARQUET AS SELECT n, word FROM hive.bench.facts WHERE n < 1000");
        expect(1000, "SELECT count(DISTINCT word) FROM " + table);
        execute("DROP TABLE " + table);
      }
      case CANCEL, ABANDON -> stopEarly(action == Action.CANCEL);
      case COMPACT -> execute("ALTER TABLE olap.bench.ledger COMPACT");
      case RELOAD -> execute("RELOAD PLUGIN " + (random.nextBoolean() ? "hive" : "olap"));
    }
  }

  /** A cancelled result must fail or be whole. It must never just end. */
  private void stopEarly(boolean cancel) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT n, word FROM hive.bench.facts")) {
      long read = rows.next() ? 1 : 0;
      if (cancel) {
        statement.cancel();
        while (rows.next()) {
          read++;
        }
        require(FACTS, read, "the rows of a cancelled scan that did not fail");
      }
    } catch (SQLException e) {
      if (!cancel || !"57014".equals(e.getSQLState())) {
        throw e;
      }
    }
  }

  private void execute(String sql) throws SQLException {
    Bench.execute(connection, sql);
  }

  /** A NULL, as from a sum of no rows, counts as zero. */
  private void expect(long expected, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      require(expected, rows.next() ? rows.getLong(1) : Long.MIN_VALUE, query);
    }
  }

  private static void require(long expected, long actual, String what) {
    if (expected != actual) {
      throw new AssertionError(
          "Wrong answer: " + actual + " instead of " + expected + " for " + what);
    }
  }
}
