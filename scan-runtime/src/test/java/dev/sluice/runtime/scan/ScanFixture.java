package dev.sluice.runtime.scan;

import static dev.sluice.runtime.scan.CountingTable.ID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;

/** A runtime of two cores for each test, and short ways to scan on it. */
abstract class ScanFixture {
  static final ScanRequest IDS = ScanRequest.of(CountingTable.NAME, List.of(ID), List.of());

  ScanRuntime runtime = new ScanRuntime(ScanRuntime.Options.defaults().withCores(2));

  @AfterEach
  void closeRuntime() {
    runtime.close();
  }

  void replaceRuntime(UnaryOperator<ScanRuntime.Options> change) {
    runtime.close();
    runtime = new ScanRuntime(change.apply(runtime.options()));
  }

  /** Begins a statement with settings given as {@code name=value}. */
  Execution begin(String... settings) {
    Map<String, String> texts = new HashMap<>();
    for (String setting : settings) {
      texts.put(
          setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
    }
    return runtime.begin("tester", PropertyValues.parse(RuntimeSettings.ALL, texts, Path.of("")));
  }

  /** The first column of all remaining rows, sorted. */
  static List<Long> drain(ScanNode scan) {
    List<Long> values = new ArrayList<>();
    for (Optional<LoadedBatch> batch = scan.next(); batch.isPresent(); batch = scan.next()) {
      for (int row = 0; row < batch.get().rowCount(); row++) {
        values.add((Long) batch.get().column(0).get(row));
      }
    }
    Collections.sort(values);
    return values;
  }

  static List<Long> range(long from, long to) {
    return LongStream.range(from, to).boxed().toList();
  }

  static Predicate idBelow(long bound) {
    return new Comparison(ID, Comparison.Operator.LESS, bound);
  }

  static void assertAllClosed(CountingTable table) {
    assertThat(table.openScanners).hasValue(0);
    assertThat(table.openSources).hasValue(0);
  }
}
