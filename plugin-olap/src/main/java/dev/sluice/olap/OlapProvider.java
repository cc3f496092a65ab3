package dev.sluice.olap;

import dev.sluice.olap.file.DataFiles;
import dev.sluice.olap.index.IndexEvaluator;
import dev.sluice.olap.scan.ScanSettings;
import dev.sluice.spi.Connector;
import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.context.ConnectorContext;
import dev.sluice.storage.FileStores;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The entry point of the {@code olap} connector. */
public final class OlapProvider implements ConnectorProvider {
  static final Property<String> DATA_DIR =
      Property.location("olap.data.dir", "The local directory that holds the catalog's tables.");
  static final Property<Integer> COMMIT_WAIT =
      Property.integer(
              "olap.commit.wait_ms",
              "How long a commit waits for another process's before it is refused.",
              0,
              3_600_000)
          .withDefault(5000);
  static final Property<Long> WRITE_BUFFER =
      Property.size(
          "olap.write.buffer_size",
          "The memory in which a writer sorts rows. By default a sixteenth of the heap, and never above 256MB.");

  /** Called by the host. */
  public OlapProvider() {}

  @Override
  public String name() {
    return "olap";
  }

  @Override
  public List<Property<?>> catalogProperties() {
    List<Property<?>> all =
        new ArrayList<>(List.of(DATA_DIR, DataFiles.REMOTE_URI, COMMIT_WAIT, WRITE_BUFFER));
    all.addAll(FileStores.PROPERTIES);
    return all;
  }

  @Override
  public List<Property<?>> settings() {
    return Stream.concat(ScanSettings.ALL.stream(), IndexEvaluator.SETTINGS.stream()).toList();
  }

  @Override
  public Connector create(ConnectorContext context) {
    return new OlapConnector(context);
  }
}
