package dev.sluice.runtime.scan;

import dev.sluice.runtime.split.EagerSource;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.context.Span;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Sample;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.SplitSource;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A connector's scan of a request, and the work that it leaves to the runtime.
 *
 * @param request what the connector was asked for
 * @param residual the conjuncts that the runtime checks
 * @param ownSample the sample that the runtime takes, if the connector does not
 */
record ScanPlan(
    Scan scan,
    ScanRequest request,
    List<Predicate> residual,
    Optional<Sample> ownSample,
    boolean streaming) {
  static ScanPlan of(Table table, ScanRequest request, ScanContext context) throws IOException {
    request.columns().forEach(column -> checkReadable(column, column.type()));
    Scan scan = table.scan(request, context);
    if (request.sample().isPresent() && !scan.appliesSample()) {
      // A sample is taken before any filter, from splits in a fixed order.
      ScanRequest whole = ScanRequest.of(request.table(), request.columns(), List.of());
      return new ScanPlan(
          table.scan(whole, context), whole, request.conjuncts(), request.sample(), false);
    }
    List<Predicate> residual = new ArrayList<>(request.conjuncts());
    residual.removeIf(scan::guarantees);
    boolean streaming =
        scan.streamsSplits() && context.settings().get(RuntimeSettings.ENABLE_STREAMING_SPLITS);
    return new ScanPlan(scan, request, residual, Optional.empty(), streaming);
  }

  /** The scan as the runtime lists it: traced, and in full beforehand unless it streams. */
  Scan listing(ScanContext context) {
    return new Scan() {
      @Override
      public SplitSource splits() throws IOException {
        return splits(context.settings().get(RuntimeSettings.SPLIT_BATCH_SIZE));
      }

      @Override
      public SplitSource splits(int batchHint) throws IOException {
        try (Span span = context.span("sluice.splits")) {
          SplitSource source = scan.splits(batchHint);
          return streaming
              ? source
              : new EagerSource(
                  source,
                  batchHint,
                  ownSample.map(Sample::seed),
                  count -> context.count(ScanCounters.SPLITS_GENERATED, count));
        }
      }
    };
  }

  private static void checkReadable(Column column, Type type) {
    if (type.kind() == Type.Kind.UNSUPPORTED) {
      throw new SluiceException(
          SluiceException.Kind.UNSUPPORTED,
          "Column "
              + column.name()
              + " cannot be read: its type "
              + column.type()
              + " is not supported. Select the other columns by name.");
    }
    type.fields().forEach(field -> checkReadable(column, field.type()));
  }
}
