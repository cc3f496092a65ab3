package dev.sluice.sql.statement;

import dev.sluice.runtime.profile.Profile;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.sql.engine.Transaction;
import dev.sluice.sql.parser.Command;
import dev.sluice.sql.plan.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** EXPLAIN, and EXPLAIN ANALYZE, which runs the statement and drops its rows. */
final class Explanations {
  private Explanations() {}

  static Query of(
      Transaction transaction, Command.Explain explain, List<@Nullable Object> parameters) {
    long start = System.nanoTime();
    List<String> lines = new ArrayList<>();
    if (explain.command() instanceof Command.Query text) {
      try (Query query = new Source(transaction, text.text(), parameters).plan()) {
        lines.addAll(explain.analyze() ? analyze(query) : query.explain());
      }
    } else {
      RowChange change = RowChange.of(transaction, explain.command()).orElseThrow();
      lines.add(change.title());
      lines.addAll(
          indent(explain.analyze() ? analyze(change, parameters) : plan(change, parameters)));
    }
    if (explain.analyze()) {
      // The statement's peak memory is known only once it has ended.
      transaction.close();
      Profile profile = transaction.execution().profile();
      profile.addTime("TotalTime", System.nanoTime() - start);
      lines.add(profile.name());
      lines.addAll(indent(profile.details()));
    }
    return FixedRows.column("plan", lines);
  }

  private static List<String> analyze(Query query) {
    for (Optional<LoadedBatch> batch = query.next(); batch.isPresent(); ) {
      batch = query.next();
    }
    return query.analysis();
  }

  private static List<String> analyze(RowChange change, List<@Nullable Object> parameters) {
    List<String> lines = new ArrayList<>();
    long rows =
        change.run(
            parameters,
            drained -> {
              lines.clear();
              lines.addAll(drained.analysis());
            });
    lines.add(0, "RowsWritten: " + rows);
    return lines;
  }

  private static List<String> plan(RowChange change, List<@Nullable Object> parameters) {
    try (Query query = change.plan(parameters)) {
      return query.explain();
    }
  }

  private static List<String> indent(List<String> lines) {
    return lines.stream().map(line -> "  " + line).toList();
  }
}
