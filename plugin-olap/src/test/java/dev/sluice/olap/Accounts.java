package dev.sluice.olap;

import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** A small unique-key table that several tests write to. */
public final class Accounts {
  public static final Column ID = new Column("id", Type.BIGINT, false);
  public static final Column BALANCE = new Column("balance", Type.BIGINT);
  public static final Column NOTE = new Column("note", Type.STRING);
  public static final TableDefinition DEFINITION =
      TableDefinition.of(TestCatalog.TABLE, List.of(ID, BALANCE, NOTE))
          .withKey(new Key(List.of("id"), true))
          .withDistribution(new Distribution(List.of("id"), 4));

  private Accounts() {}

  /** The accounts {@code from..to}, all with one balance. */
  public static List<List<Object>> rows(long from, long to, long balance) {
    return LongStream.range(from, to)
        .mapToObj(id -> TestCatalog.row(id, balance, "note " + id * 7919 % 1009 + " of " + id))
        .toList();
  }

  public static UnaryOperator<List<Object>> deposit(long amount) {
    return row -> {
      row.set(1, (Long) row.get(1) + amount);
      return row;
    };
  }

  public static List<List<Object>> byId(List<List<Object>> rows) {
    return rows.stream().sorted(Comparator.comparingLong(row -> (Long) row.get(0))).toList();
  }

  @SafeVarargs
  public static List<List<Object>> concat(List<List<Object>>... parts) {
    return Arrays.stream(parts).flatMap(List::stream).toList();
  }
}
