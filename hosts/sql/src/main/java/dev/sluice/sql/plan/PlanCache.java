package dev.sluice.sql.plan;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.sluice.spi.type.Column;
import dev.sluice.sql.logical.Plan;
import dev.sluice.sql.shape.Shape;
import dev.sluice.sql.shape.Slots;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The plans of recent queries. A shape tells which of its arguments are slots, and with the values
 * of the others it tells the plan. The caller checks that the plan's tables are still as they were.
 */
final class PlanCache {
  /** Weights are about bytes. */
  private static final long CAPACITY = 32 << 20;

  private static final int PLAN_BYTES = 8 << 10;
  private static final int BYTES_PER_CHAR = 16;

  private final Cache<String, Slots> slots =
      CacheBuilder.newBuilder()
          .maximumWeight(CAPACITY / 4)
          .<String, Slots>weigher(
              (shape, taken) -> 256 + 2 * shape.length() + 20 * taken.sources().size())
          .build();
  private final Cache<Key, Entry> plans =
      CacheBuilder.newBuilder()
          .maximumWeight(CAPACITY)
          .<Key, Entry>weigher((key, entry) -> entry.weight())
          .build();

  private record Key(
      String shape, Slots taken, List<@Nullable Object> fixed, List<Column> targets) {
    static Key of(Shape shape, Slots taken, List<Column> targets) {
      List<@Nullable Object> fixed = new ArrayList<>();
      taken.fixed(shape).forEach(argument -> fixed.add(argument.value()));
      return new Key(shape.key(), taken, fixed, targets);
    }
  }

  private record Entry(Plan plan, int weight) {}

  @Nullable Plan find(Shape shape, List<Column> targets) {
    Slots taken = slots.getIfPresent(shape.key());
    Entry entry =
        taken == null || !taken.fit(shape)
            ? null
            : plans.getIfPresent(Key.of(shape, taken, targets));
    return entry == null ? null : entry.plan();
  }

  void put(Shape shape, Slots taken, List<Column> targets, Plan plan) {
    long chars =
        shape.key().length()
            + taken.fixed(shape).stream().mapToLong(fixed -> fixed.end() - fixed.start()).sum();
    long columns =
        plan.tables().stream().mapToLong(table -> table.definition().columns().size()).sum();
    long weight = PLAN_BYTES + BYTES_PER_CHAR * (chars + 10 * columns);
    if (weight < CAPACITY / 64) {
      slots.put(shape.key(), taken);
      plans.put(Key.of(shape, taken, targets), new Entry(plan, (int) weight));
    }
  }
}
