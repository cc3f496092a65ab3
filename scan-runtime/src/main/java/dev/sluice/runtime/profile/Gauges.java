package dev.sluice.runtime.profile;

import dev.sluice.runtime.memory.MemoryPool;
import dev.sluice.runtime.worker.WorkerPool;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.ObservableLongGauge;
import java.util.List;
import java.util.function.ToIntFunction;

/** Reports the pools' threads and queues, and the statements' memory, to OpenTelemetry. */
public final class Gauges implements AutoCloseable {
  /** The instrumentation scope of all spans and gauges. */
  public static final String SCOPE = "dev.sluice";

  private final List<ObservableLongGauge> gauges;

  public Gauges(OpenTelemetry telemetry, List<WorkerPool> pools, MemoryPool memory) {
    Meter meter = telemetry.getMeter(SCOPE);
    gauges =
        List.of(
            perPool(meter, "sluice.pool.active", pools, WorkerPool::active),
            perPool(meter, "sluice.pool.waiting", pools, WorkerPool::waiting),
            meter
                .gaugeBuilder("sluice.memory.used")
                .setUnit("By")
                .ofLongs()
                .buildWithCallback(gauge -> gauge.record(memory.used())));
  }

  @Override
  public void close() {
    gauges.forEach(ObservableLongGauge::close);
  }

  private static ObservableLongGauge perPool(
      Meter meter, String name, List<WorkerPool> pools, ToIntFunction<WorkerPool> reading) {
    return meter
        .gaugeBuilder(name)
        .setUnit("{task}")
        .ofLongs()
        .buildWithCallback(
            gauge -> {
              for (WorkerPool pool : pools) {
                gauge.record(
                    reading.applyAsInt(pool),
                    Attributes.of(AttributeKey.stringKey("pool"), pool.name()));
              }
            });
  }
}
