package dev.sluice.sql.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.MoreCollectors;
import dev.sluice.sql.testing.SqlFixture;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class SpansTest {
  @RegisterExtension
  static final OpenTelemetryExtension TELEMETRY = OpenTelemetryExtension.create();

  @Test
  void planningAndScansAreChildrenOfTheirStatement(@TempDir Path directory) {
    try (SqlFixture sql = SqlFixture.in(directory)) {
      sql.execute("CREATE SCHEMA olap.s", "CREATE TABLE olap.s.t AS SELECT 1 AS id");
      // The first run is planned on a helper thread, and the second on this one.
      for (int run = 0; run < 2; run++) {
        TELEMETRY.clearSpans();
        sql.execute("SELECT id FROM olap.s.t");

        assertThat(List.of(span("sluice.planning"), span("sluice.scan")))
            .extracting(SpanData::getParentSpanId)
            .containsOnly(span("sluice.statement").getSpanId());
      }
    }
  }

  private static SpanData span(String name) {
    return TELEMETRY.getSpans().stream()
        .filter(span -> span.getName().equals(name))
        .collect(MoreCollectors.onlyElement());
  }
}
