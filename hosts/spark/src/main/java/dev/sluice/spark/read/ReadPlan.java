package dev.sluice.spark.read;

import dev.sluice.spark.statement.StatementSpec;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What every task of a scan does with its splits.
 *
 * @param residual the conjuncts that the connector does not guarantee
 */
record ReadPlan(
    StatementSpec statement,
    ScanRequest request,
    List<Predicate> residual,
    @Nullable PartialAggregation aggregation)
    implements Serializable {}
