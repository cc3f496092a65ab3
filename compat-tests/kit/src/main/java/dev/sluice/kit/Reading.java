package dev.sluice.kit;

import dev.sluice.spi.Connector;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.scan.SplitBatch;
import dev.sluice.spi.scan.SplitSource;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A planned scan, driven one plain step at a time as the protocol allows a host to. */
record Reading(Connector connector, Scan scan, ScanRequest request, RecordingContext context) {
  /** The rows that a host would return. */
  List<List<@Nullable Object>> rows() throws IOException {
    return rows(splits());
  }

  List<List<@Nullable Object>> rows(List<Split> splits) throws IOException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Split split : splits) {
      try (Scanner scanner = open(split)) {
        for (Optional<Batch> batch = scanner.next(); batch.isPresent(); batch = scanner.next()) {
          rows.addAll(passing(scanner, batch.get()));
        }
      }
    }
    return rows;
  }

  Scanner open(Split split) throws IOException {
    return connector.open(split, request, context);
  }

  List<Split> splits() throws IOException {
    return drain(scan.splits(128), source -> {});
  }

  /** Lists a source and its children to the end. {@code beforeNext} may change their hints. */
  static List<Split> drain(SplitSource root, Consumer<SplitSource> beforeNext) throws IOException {
    List<Split> splits = new ArrayList<>();
    // The children are opened last, since they may outlive their parent.
    for (SplitBatch.Child child : drain(root, beforeNext, splits)) {
      if (!drain(child.open(), beforeNext, splits).isEmpty()) {
        throw new IllegalStateException("A child source has children of its own");
      }
    }
    return splits;
  }

  private static List<SplitBatch.Child> drain(
      SplitSource source, Consumer<SplitSource> beforeNext, List<Split> splits) throws IOException {
    List<SplitBatch.Child> children = new ArrayList<>();
    try (source) {
      while (true) {
        beforeNext.accept(source);
        Optional<SplitBatch> batch = source.next();
        if (batch.isEmpty()) {
          return children;
        }
        splits.addAll(batch.get().splits());
        children.addAll(batch.get().children());
      }
    }
  }

  /** The conditions that the connector vouches for in the scanner's latest batch. */
  List<Predicate> guaranteed(Scanner scanner) {
    return Stream.concat(
            request.conjuncts().stream()
                .filter(conjunct -> scan.guarantees(conjunct) || scanner.guarantees(conjunct)),
            context.runtimeFilters().stream().filter(scanner::guarantees))
        .toList();
  }

  /** The output of the rows that pass what is not guaranteed. No other column is loaded. */
  List<List<@Nullable Object>> passing(Scanner scanner, Batch batch) throws IOException {
    List<Predicate> residual = new ArrayList<>(request.conjuncts());
    residual.addAll(context.runtimeFilters());
    residual.removeAll(guaranteed(scanner));
    Set<Column> needed = new LinkedHashSet<>(request.output());
    residual.forEach(conjunct -> needed.addAll(conjunct.columns()));
    List<Column> columns = List.copyOf(needed);
    List<Vector> vectors = new ArrayList<>();
    for (Column column : columns) {
      vectors.add(
          batch.load(request.columns().indexOf(column), Selection.prefix(batch.rowCount())));
    }
    return new PlainFilter(columns)
        .select(Bag.rows(new LoadedBatch(batch.rowCount(), vectors)), residual, request.output());
  }
}
