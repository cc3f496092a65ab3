package dev.sluice.kit;

import dev.sluice.spi.Connector;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.scan.SplitBatch;
import dev.sluice.spi.scan.SplitSource;
import dev.sluice.spi.table.TableName;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** The rules on finding a table and listing its splits. */
record SplitRules(Fixture sample) {
  private static final int MIN_SPLITS_FOR_LAZINESS = 4;

  void names() throws IOException {
    TableName name = sample.name();
    try (Statement statement = sample.begin()) {
      StatementScope scope = statement.scope();
      Rule.NAMES.require(
          scope.schemas().contains(name.schema()), "schemas() lacks " + name.schema());
      Rule.NAMES.require(
          scope.tables(name.schema()).contains(name.table()), "tables() lacks " + name);
      for (TableName missing :
          List.of(
              new TableName(name.schema(), "no_such_table"),
              new TableName("no_such_schema", name.table()))) {
        Rule.NAMES.require(scope.table(missing).isEmpty(), "table() finds " + missing);
      }
      try {
        throw Rule.NAMES.broken(
            "tables() of a missing schema gives " + scope.tables("no_such_schema"));
      } catch (SluiceException e) {
        Rule.NAMES.require(
            e.kind() == SluiceException.Kind.NOT_FOUND,
            "tables() of a missing schema fails as " + e.kind());
      }
    }
  }

  void everyRowOnce() throws IOException {
    requireAllRows("with no hint", scan -> Reading.drain(scan.splits(), source -> {}));
    for (int hint : new int[] {1, 2, 3, 7, 128, 100_000}) {
      requireAllRows(
          "with the hint " + hint,
          scan -> Reading.drain(scan.splits(hint), source -> source.setBatchHint(hint)));
    }
    Random random = new Random(1);
    requireAllRows(
        "with a hint that keeps changing",
        scan ->
            Reading.drain(scan.splits(1), source -> source.setBatchHint(1 + random.nextInt(4))));
  }

  void lazySplits(boolean declared) throws IOException {
    long listedInAll;
    int splitsInAll;
    try (Statement statement = sample.begin()) {
      Reading reading = statement.plan(sample.everything());
      List<String> unused = reading.scan().describe();
      Rule.LAZY_SPLITS.require(
          listed(reading) == 0, "planning the scan listed " + listed(reading) + " files");
      splitsInAll = reading.splits().size();
      listedInAll = listed(reading);
    }
    if (!declared) {
      return;
    }
    Rule.DECLARATIONS.require(
        splitsInAll >= MIN_SPLITS_FOR_LAZINESS,
        "LAZY_SPLITS needs a sample table of four splits or more, not " + splitsInAll);
    try (Statement statement = sample.begin()) {
      Reading reading = statement.plan(sample.everything());
      int first = firstSplits(reading.scan().splits(1)).size();
      Rule.LAZY_SPLITS.require(
          first <= splitsInAll / 2, "asked for one split of " + splitsInAll + ", it gave " + first);
      Rule.LAZY_SPLITS.require(
          listedInAll < MIN_SPLITS_FOR_LAZINESS || listed(reading) < listedInAll,
          "asked for one split, it listed all " + listedInAll + " files");
    }
  }

  void portableSplits() throws IOException, ClassNotFoundException {
    List<Predicate> conjuncts =
        new RandomPredicates(sample.definition(), sample.rows(), new Random(1))
            .everyLeaf().stream().skip(1).limit(1).toList();
    for (ScanRequest request :
        List.of(sample.everything(), ScanRequest.of(sample.name(), sample.columns(), conjuncts))) {
      try (Statement statement = sample.begin();
          Connector second = sample.subject().open()) {
        Reading planned = statement.plan(request);
        List<Split> decoded = new ArrayList<>();
        for (Split split : planned.splits()) {
          byte[] bytes = split.encode();
          Rule.PORTABLE_SPLITS.require(
              !sample.subject().leaksSecret(bytes), "a split holds a secret property");
          decoded.add(second.decodeSplit(bytes));
        }
        RecordingContext elsewhere = new RecordingContext(sample.subject().settings());
        Reading remote = new Reading(second, planned.scan(), shipped(request), elsewhere);
        for (String when : List.of("in a second connector", "when a task is retried")) {
          Bag.requireSame(
              Rule.PORTABLE_SPLITS,
              when,
              sample.expected(sample.columns(), request.conjuncts()),
              remote.rows(decoded));
        }
        elsewhere.closeShared();
      }
    }
  }

  /** The first splits that a source gives at a hint of one. It is closed there and then. */
  static List<Split> firstSplits(SplitSource source) throws IOException {
    try (source) {
      source.setBatchHint(1);
      for (Optional<SplitBatch> batch = source.next(); batch.isPresent(); batch = source.next()) {
        List<Split> splits = batch.get().splits();
        for (Iterator<SplitBatch.Child> children = batch.get().children().iterator();
            splits.isEmpty() && children.hasNext(); ) {
          splits = firstSplits(children.next().open());
        }
        if (!splits.isEmpty()) {
          return splits;
        }
      }
      return List.of();
    }
  }

  private interface Listing {
    List<Split> list(Scan scan) throws IOException;
  }

  private void requireAllRows(String when, Listing listing) throws IOException {
    try (Statement statement = sample.begin()) {
      Reading reading = statement.plan(sample.everything());
      Bag.requireSame(
          Rule.EVERY_ROW_ONCE, when, sample.rows(), reading.rows(listing.list(reading.scan())));
    }
  }

  private static long listed(Reading reading) {
    return reading.context().counter(Counters.FILES_LISTED);
  }

  /** The request as another JVM would get it: equal, but with none of the same objects. */
  private static ScanRequest shipped(ScanRequest request)
      throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(request);
    }
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      return (ScanRequest) in.readObject();
    }
  }
}
