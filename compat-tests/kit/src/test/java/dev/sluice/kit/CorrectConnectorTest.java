package dev.sluice.kit;

import dev.sluice.spi.Connector;
import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.context.ConnectorContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The kit as an author uses it. {@link FaultyConnectorTest} reuses it with faults. */
class CorrectConnectorTest extends ConnectorConformance {
  Fault fault = Fault.NONE;
  final List<ExecutorService> leakedThreads = new ArrayList<>();

  @Override
  protected ConnectorProvider provider() {
    return new ConnectorProvider() {
      @Override
      public String name() {
        return "files";
      }

      @Override
      public List<Property<?>> catalogProperties() {
        return List.of(FileConnector.DIRECTORY, FileConnector.PASSWORD);
      }

      @Override
      public Connector create(ConnectorContext context) throws IOException {
        if (fault == Fault.LEAKS_THREAD_PER_CONNECTOR) {
          ExecutorService thread = Executors.newSingleThreadExecutor();
          thread.execute(() -> {});
          leakedThreads.add(thread);
        }
        return new FileConnector(fault, context);
      }
    };
  }

  @Override
  protected Map<String, String> catalogProperties() {
    return Map.of("directory", "data", "password", "open sesame");
  }

  @Override
  protected SampleTable sampleTable(Sandbox sandbox) throws IOException {
    return sandbox.createTable(FileConnector.TABLE);
  }

  @Override
  protected Set<Ability> abilities() {
    return Set.of(Ability.LAZY_SPLITS, Ability.GUARANTEES, Ability.INSERT);
  }
}
