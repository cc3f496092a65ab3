package dev.sluice.sql.operator;

import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Column;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What a join has learnt of the values that can match, on its way down to the scans. */
interface RuntimeFilter {
  /** Conditions that those values pass, and NULL does not, for the column of a scan. */
  CompletableFuture<List<Predicate>> on(Column column);
}
