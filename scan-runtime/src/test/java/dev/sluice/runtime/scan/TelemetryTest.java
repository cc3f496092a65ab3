package dev.sluice.runtime.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.context.MemoryAccount;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TelemetryTest extends ScanFixture {
  @RegisterExtension
  static final OpenTelemetryExtension TELEMETRY = OpenTelemetryExtension.create();

  @Test
  void spansKeepTheirParentsAcrossPools() {
    CountingTable table = new CountingTable(100, 10);
    try (Execution execution = begin("split_batch_size=3")) {
      drain(execution.scan(table, table, IDS));
    }
    List<SpanData> spans = TELEMETRY.getSpans();
    Map<String, String> names =
        spans.stream().collect(Collectors.toMap(SpanData::getSpanId, SpanData::getName));
    assertThat(
            spans.stream().map(span -> names.get(span.getParentSpanId()) + " > " + span.getName()))
        .contains(
            "null > sluice.statement",
            "sluice.statement > sluice.scan",
            "sluice.scan > sluice.scanner",
            "sluice.scan > sluice.splits")
        .containsOnlyOnce("null > sluice.statement");
    assertThat(spans.stream().map(SpanData::getTraceId).distinct()).hasSize(1);
  }

  @Test
  void gaugesShowPoolsQueuesAndMemory() {
    replaceRuntime(options -> options.withTelemetry(TELEMETRY.getOpenTelemetry()));
    try (Execution execution = begin();
        MemoryAccount account = execution.memory("a test")) {
      account.set(1234);
      Map<String, MetricData> gauges =
          TELEMETRY.getMetrics().stream()
              .collect(Collectors.toMap(MetricData::getName, metric -> metric));
      assertThat(gauges.get("sluice.pool.active").getLongGaugeData().getPoints()).hasSize(4);
      assertThat(gauges.get("sluice.pool.waiting").getLongGaugeData().getPoints()).hasSize(4);
      assertThat(gauges.get("sluice.memory.used").getLongGaugeData().getPoints())
          .singleElement()
          .matches(point -> point.getValue() == 1234);
    }
  }
}
