package dev.sluice.loader;

import static dev.sluice.loader.TestPlugin.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogTest {
  @TempDir static Path pluginDirectory;
  static Plugins plugins;
  @TempDir Path catalogs;

  @BeforeAll
  static void install() throws IOException {
    String members =
        """
        static final Property<String> DIR = Property.location("acme.dir", "The data.");
        static final Property<String> KEY = Property.string("acme.key", "The key.").asSecret().withDefault("");
        static final Property<Integer> PORT = Property.integer("acme.port", "The server.", 1, 65535);
        public List<Property<?>> catalogProperties() { return List.of(DIR, KEY, PORT); }
        void opening(ConnectorContext context) throws IOException {
          if (context.properties().find(PORT).isPresent()) {
            try (var server = new java.net.Socket(java.net.InetAddress.getLoopbackAddress(), context.properties().get(PORT))) {
              if (server.getInputStream().read() < 0) throw new EOFException("the server hung up");
            }
          }
        }
        """;
    TestPlugin.answering(
            "acme", "context.properties().get(DIR) + context.properties().get(KEY)", members)
        .install(pluginDirectory, "acme");
    plugins = Plugins.in(pluginDirectory);
  }

  @AfterAll
  static void close() {
    plugins.close();
  }

  private String ask(String file) throws IOException {
    Files.writeString(catalogs.resolve("Sales.properties"), file);
    return answer(plugins.catalogs(catalogs).get("sales"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "connector.name=acme\nacme.dir=data\n",
        "\ufeffconnector.name=acme\r\nacme.dir=data\r\n",
        "# Sales\n\n  connector.name = ACME  \n\tacme.dir : ./data/ \t",
        "connector.name=acme\racme.dir=data\racme.dir=data "
      })
  void aFileAsPeopleSaveItReadsLikeACleanOne(String file) throws IOException {
    assertThat(ask(file)).isEqualTo(catalogs.resolve("data").toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          acme.dri=x              | Did you mean 'acme.dir'?
          acme.port=none          | Invalid value 'none' for acme.port
          acme.dir="data"         | quotes or a comment
          acme.dir=data # mine    | quotes or a comment
          acme.dir=~/data         | Write ${ENV:HOME}
          acme.dir=$HOME/data     | only a shell expands
          acme.dir=${HOME}        | only a shell expands
          acme.dir=${ENV:NO_SUCH} | NO_SUCH, which is not set
          acme.dir=C:\\users      | Write \\\\ for a backslash
          acme.dir=a\\tom         | Write \\\\ for a backslash
          acme.dir=data\\sales    | Write \\\\ for a backslash
          connector.name=other    | sets connector.name twice
          """)
  void aMistakeNamesTheFileAndTheCause(String line, String cause) {
    assertThatThrownBy(() -> ask("connector.name=acme\n" + line))
        .isInstanceOf(SluiceException.class)
        .hasMessageContainingAll("Sales.properties", cause);
  }

  @Test
  void otherEncodingsAreRefusedByName() throws IOException {
    Files.writeString(
        catalogs.resolve("c.properties"), "connector.name=acme", StandardCharsets.UTF_16);

    assertThatThrownBy(plugins.catalogs(catalogs).get("c")::lease)
        .hasMessageContaining("Save it as UTF-8");
  }

  @Test
  void aMissingConnectorNameIsExplained() {
    assertThatThrownBy(() -> ask("connector_name=acme"))
        .hasMessageContainingAll("does not set connector.name", "connector_name");
  }

  @Test
  void valuesReadTheEnvironmentAndSecretsAreTakenAsTheyStand() throws IOException {
    assertThat(ask("connector.name=acme\nacme.dir=/d\nacme.key=\"$1 #${ENV:PATH}\""))
        .isEqualTo("/d\"$1 #" + System.getenv("PATH") + "\"");
    Catalog catalog = plugins.catalogs(catalogs).get("sales");
    assertThat(catalog.isSecret("acme.key")).isTrue();
    assertThat(catalog.isSecret("acme.dir")).isFalse();
  }

  @Test
  void aHangingServerBlocksOnlyItsOwnCatalogWhichTriesAgain() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 2, InetAddress.getLoopbackAddress())) {
      Catalog slow =
          plugins.catalog(
              "slow",
              Map.of(
                  "connector.name",
                  "acme",
                  "acme.dir",
                  "/s",
                  "acme.port",
                  "" + server.getLocalPort()),
              catalogs);
      CompletableFuture<Lease> first = CompletableFuture.supplyAsync(slow::lease);
      try (Socket unanswered = server.accept()) {
        assertThat(ask("connector.name=acme\nacme.dir=/d")).isEqualTo("/d");
        assertThat(first).isNotDone();
      }
      assertThatThrownBy(first::join)
          .cause()
          .hasMessageContainingAll("Catalog slow", "the server hung up");

      CompletableFuture<Lease> second = CompletableFuture.supplyAsync(slow::lease);
      try (Socket answered = server.accept()) {
        answered.getOutputStream().write(1);
      }
      try (Lease lease = second.join();
          Lease next = slow.lease()) {
        assertThat(next.connector()).isSameAs(lease.connector());
      }
    }
  }
}
