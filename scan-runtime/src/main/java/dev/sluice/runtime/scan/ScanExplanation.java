package dev.sluice.runtime.scan;

import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Sample;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.type.Column;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The text of a scan in {@code EXPLAIN}. */
final class ScanExplanation {
  private ScanExplanation() {}

  static List<String> lines(
      ScanRequest request,
      ScanPlan plan,
      List<Predicate> pushed,
      ScannerScheduler.Placement placement,
      PropertyValues settings) {
    List<String> lines = new ArrayList<>();
    lines.add("Columns: " + join(request.output().stream().map(Column::name).toList(), ", "));
    lines.add("Pushed predicates: " + join(pushed, " AND "));
    lines.add("Residual predicates: " + join(plan.residual(), " AND "));
    if (request.limit() != ScanRequest.NO_LIMIT) {
      lines.add("Limit: " + request.limit());
    }
    if (request.sample().isPresent()) {
      Sample sample = request.sample().get();
      lines.add(
          "Sample: "
              + BigDecimal.valueOf(sample.amount()).stripTrailingZeros().toPlainString()
              + " "
              + sample.unit()
              + ", seed "
              + sample.seed());
    }
    lines.add(
        "Split mode: "
            + (plan.streaming() ? "streaming" : "synchronous")
            + ", batches of "
            + settings.get(RuntimeSettings.SPLIT_BATCH_SIZE)
            + ", "
            + settings.get(RuntimeSettings.SPLIT_QUEUE_CAPACITY)
            + " queued per backend");
    lines.add(
        "Scanners: up to " + placement.lanes() + " on the " + placement.pool().name() + " pool");
    lines.addAll(plan.scan().describe());
    return lines;
  }

  private static String join(List<?> parts, String separator) {
    return parts.isEmpty()
        ? "none"
        : parts.stream().map(Object::toString).collect(Collectors.joining(separator));
  }
}
