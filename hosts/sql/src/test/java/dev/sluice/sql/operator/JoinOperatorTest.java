package dev.sluice.sql.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.runtime.expression.Expression;
import dev.sluice.runtime.expression.Operation;
import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.RuntimeSettings;
import dev.sluice.runtime.scan.ScanRuntime;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.data.BatchBuilder;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Every kind of join, built on either side, with runtime filters on, off and late, against DuckDB.
 */
class JoinOperatorTest {
  private static final List<Column> COLUMNS =
      List.of(
          new Column("id", Type.BIGINT),
          new Column("k", Type.BIGINT),
          new Column("s", Type.STRING));
  private static final int BATCHES = 4;

  private enum Filters {
    ON,
    OFF,
    LATE
  }

  private static ScanRuntime runtime;
  private static Connection duckdb;

  @BeforeAll
  static void start() throws SQLException {
    runtime = new ScanRuntime(ScanRuntime.Options.defaults());
    duckdb = DriverManager.getConnection("jdbc:duckdb:");
  }

  @AfterAll
  static void stop() throws SQLException {
    duckdb.close();
    runtime.close();
  }

  @ParameterizedTest
  @EnumSource(Join.Kind.class)
  void givesDuckDbsRows(Join.Kind kind) throws SQLException {
    Random random = new Random(kind.ordinal());
    Map<Filters, Long> filtered = new EnumMap<>(Filters.class);
    for (int round = 0; round < 24; round++) {
      // From a few keys that each repeat a hundred times, to enough for a Bloom filter.
      int keyCount = List.of(3, 40, 40, 4000).get(round % 4);
      int mostRows = keyCount == 4000 ? 2400 : 400;
      List<LoadedBatch> left = table("l", random, keyCount, mostRows);
      List<LoadedBatch> right = table("r", random, keyCount, mostRows);
      List<Join.Key> keys = new ArrayList<>();
      for (int column = 1; column <= (keyCount == 40 ? random.nextInt(3) : 1); column++) {
        keys.add(
            new Join.Key(
                column, column, kind != Join.Kind.NULL_AWARE_ANTI && random.nextInt(4) == 0));
      }
      Expression residual =
          random.nextBoolean() && !keys.isEmpty()
              ? null
              : new Expression.Compare(
                  Comparison.Operator.EQUAL, remainder(0), remainder(COLUMNS.size()));
      List<String> expected = oracle(kind, keys, residual != null);
      for (Join.Side build : Join.Side.values()) {
        for (Filters filters : Filters.values()) {
          Join join = new Join(kind, keys, residual, build);
          try (Execution execution = runtime.begin("test", settings(filters))) {
            Operator operator =
                new JoinOperator(
                    scan(execution, left, filters), scan(execution, right, filters), join);
            assertThat(rows(operator))
                .as("%s, filters %s, round %d", join, filters, round)
                .isEqualTo(expected);
            filtered.merge(
                filters, operator.profile().total(Counters.ROWS_RUNTIME_FILTERED), Long::sum);
          }
        }
      }
    }
    assertThat(filtered.get(Filters.OFF)).isZero();
    if (kind == Join.Kind.FULL || kind == Join.Kind.NULL_AWARE_ANTI) {
      assertThat(filtered.values()).containsOnly(0L);
    } else {
      assertThat(filtered.get(Filters.LATE)).isPositive().isLessThan(filtered.get(Filters.ON));
    }
  }

  private static Expression remainder(int column) {
    return new Expression.Call(
        Operation.MODULO,
        Type.BIGINT,
        List.of(
            new Expression.Input(column, Type.BIGINT), new Expression.Literal(Type.BIGINT, 23L)));
  }

  private static PropertyValues settings(Filters filters) {
    PropertyValues values =
        PropertyValues.DEFAULTS.with(RuntimeSettings.ENABLE_RUNTIME_FILTER, filters != Filters.OFF);
    return filters == Filters.LATE
        ? values
            .with(RuntimeSettings.RUNTIME_FILTER_WAIT_TIME_MS, 0)
            .with(RuntimeSettings.CPU_RESOURCE_LIMIT, 1)
        : values;
  }

  /** A late filter arrives when half the table has been read. */
  private static Operator scan(Execution execution, List<LoadedBatch> batches, Filters filters) {
    CompletableFuture<Void> arrival =
        filters == Filters.LATE
            ? new CompletableFuture<>()
            : CompletableFuture.completedFuture(null);
    IntConsumer onOpen =
        split -> {
          if (split == BATCHES / 2) {
            arrival.complete(null);
          }
        };
    Operator scan =
        new BatchTable(TableDefinition.of(new TableName("s", "t"), COLUMNS), batches, onOpen)
            .scanIn(execution);
    return new Operator(execution, scan.types(), List.of(scan)) {
      @Override
      protected String name() {
        return "Delay filters";
      }

      @Override
      void restrict(int column, RuntimeFilter filter) {
        scan.restrict(column, target -> arrival.thenCompose(unused -> filter.on(target)));
      }

      @Override
      protected Pipeline open() {
        return scan.start();
      }
    };
  }

  /** Makes a table in DuckDB, and gives its rows. */
  private static List<LoadedBatch> table(String name, Random random, int keyCount, int mostRows)
      throws SQLException {
    int rows =
        List.of(0, 1, 6, mostRows / 8, mostRows / 4, mostRows / 4, mostRows / 4)
            .get(random.nextInt(7));
    boolean unique = random.nextInt(3) == 0;
    String nulls = random.nextBoolean() ? "9" : "-1";
    int salt = random.nextInt(1000);
    String key = unique ? "i * 2" : "hash(i, " + salt + ") % " + keyCount;
    query(
        "CREATE OR REPLACE TABLE "
            + name
            + " AS SELECT i AS id, CASE WHEN i % 11 <> "
            + nulls
            + " THEN ("
            + key
            + ")::BIGINT END AS k,"
            + " CASE WHEN i % 13 <> "
            + nulls
            + " THEN 's' || hash("
            + salt
            + " + i) % 3 END AS s FROM range("
            + rows * BATCHES
            + ") t(i)");
    List<List<Object>> all = query("SELECT * FROM " + name);
    List<LoadedBatch> batches = new ArrayList<>();
    for (int batch = 0; batch < BATCHES; batch++) {
      BatchBuilder builder = new BatchBuilder(COLUMNS);
      all.subList(batch * rows, (batch + 1) * rows).forEach(builder::add);
      batches.add(builder.build());
    }
    return batches;
  }

  private static List<String> oracle(Join.Kind kind, List<Join.Key> keys, boolean residual)
      throws SQLException {
    List<String> conditions =
        new ArrayList<>(residual ? List.of("l.id % 23 = r.id % 23") : List.of());
    for (Join.Key key : keys) {
      String column = COLUMNS.get(key.left()).name();
      String equal =
          "l." + column + (key.nullSafe() ? " IS NOT DISTINCT FROM r." : " = r.") + column;
      conditions.add(
          kind == Join.Kind.NULL_AWARE_ANTI ? "(" + equal + ") IS NOT FALSE" : "(" + equal + ")");
    }
    String joinKind = kind == Join.Kind.NULL_AWARE_ANTI ? "ANTI" : kind.name();
    return sorted(
        query("SELECT * FROM l " + joinKind + " JOIN r ON " + String.join(" AND ", conditions)));
  }

  private static List<List<Object>> query(String sql) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (PreparedStatement statement = duckdb.prepareStatement(sql)) {
      ResultSet result = statement.execute() ? statement.getResultSet() : null;
      while (result != null && result.next()) {
        Object[] row = new Object[result.getMetaData().getColumnCount()];
        for (int i = 0; i < row.length; i++) {
          row[i] = result.getObject(i + 1);
        }
        rows.add(Arrays.asList(row));
      }
    }
    return rows;
  }

  private static List<String> rows(Operator operator) {
    List<List<Object>> rows = new ArrayList<>();
    for (Optional<LoadedBatch> batch = operator.next();
        batch.isPresent();
        batch = operator.next()) {
      IntStream.range(0, batch.get().rowCount()).mapToObj(batch.get()::row).forEach(rows::add);
    }
    return sorted(rows);
  }

  private static List<String> sorted(List<List<Object>> rows) {
    return rows.stream().map(Object::toString).sorted().toList();
  }
}
