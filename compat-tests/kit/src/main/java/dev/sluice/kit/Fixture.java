package dev.sluice.kit;

import dev.sluice.spi.Connector;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The sample table as the rules use it: its definition, and its rows in the SPI's own classes. */
record Fixture(
    Subject subject,
    Connector connector,
    TableDefinition definition,
    List<List<@Nullable Object>> rows,
    List<List<@Nullable Object>> rowsToInsert) {
  static Fixture of(Subject subject, Connector connector, SampleTable table) throws IOException {
    if (table.rows().isEmpty()) {
      throw new IllegalArgumentException(
          "The sample table needs rows: an empty one would pass any rule");
    }
    try (Statement statement = subject.begin(connector)) {
      TableDefinition definition = statement.table(table.name()).definition();
      return new Fixture(
          subject,
          connector,
          definition,
          Bag.rows(Bag.batch(definition.columns(), table.rows())),
          Bag.rows(Bag.batch(definition.columns(), table.rowsToInsert())));
    }
  }

  TableName name() {
    return definition.name();
  }

  List<Column> columns() {
    return definition.columns();
  }

  Statement begin() {
    return subject.begin(connector);
  }

  /** A request for every column of every row. */
  ScanRequest everything() {
    return ScanRequest.of(name(), columns(), List.of());
  }

  List<List<@Nullable Object>> read(ScanRequest request) throws IOException {
    try (Statement statement = begin()) {
      return statement.plan(request).rows();
    }
  }

  List<List<@Nullable Object>> expected(List<Column> output, List<Predicate> conjuncts) {
    return new PlainFilter(columns()).select(rows, conjuncts, output);
  }

  /** At least one column, in a random order. */
  List<Column> someColumns(Random random) {
    List<Column> shuffled = new ArrayList<>(columns());
    Collections.shuffle(shuffled, random);
    return List.copyOf(shuffled.subList(0, 1 + random.nextInt(Math.min(4, shuffled.size()))));
  }
}
