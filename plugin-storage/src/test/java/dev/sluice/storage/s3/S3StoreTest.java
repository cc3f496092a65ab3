package dev.sluice.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sluice.fixture.Fault;
import dev.sluice.fixture.FaultProxy;
import dev.sluice.fixture.S3Server;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.FileStore;
import dev.sluice.storage.FileStoreContract;
import dev.sluice.storage.FileStores;
import dev.sluice.storage.Listing;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class S3StoreTest extends FileStoreContract {
  private final S3Server server = S3Server.shared();
  private final String folder = S3Server.newFolder();
  private FaultProxy proxy;
  private FileStore store;

  @BeforeEach
  void connect() throws IOException {
    proxy = server.proxy();
    reconnect(Map.of());
  }

  @AfterEach
  void disconnect() throws IOException {
    store.close();
    proxy.close();
  }

  private void reconnect(Map<String, String> changes) throws IOException {
    Map<String, String> texts = new HashMap<>(proxy.properties());
    texts.putAll(changes);
    FileStore next =
        new FileStores(PropertyValues.parse(FileStores.PROPERTIES, texts, Path.of("."))).of(root());
    if (store != null) {
      store.close();
    }
    store = next;
  }

  @Override
  protected FileStore store() {
    return store;
  }

  @Override
  protected Location root() {
    return Location.parse(S3Server.uri(folder));
  }

  @Test
  void pagesAreFetchedAsTheyArePulled() throws IOException {
    for (int i = 0; i < 1100; i++) {
      server.put(folder + "/" + i, new byte[1]);
    }
    Listing listing = store.list(root());
    assertThat(listing.next()).isPresent();
    assertThat(proxy.takeRequests()).hasSize(1);
    assertThat(listing.toList()).hasSize(1099).doesNotHaveDuplicates();
    assertThat(proxy.takeRequests()).hasSize(1);
    store.deleteTree(root());
    assertThat(server.keys(folder)).isEmpty();
  }

  @Test
  void directoryMarksAreNotFiles() throws IOException {
    for (String mark : List.of("/", "/p/", "/p_$folder$")) {
      server.put(folder + mark, new byte[0]);
    }
    server.put(folder + "/p/f", new byte[1]);
    assertThat(store.list(root()).toList()).containsExactly(FileEntry.directory(root().child("p")));
    assertThat(store.list(root().child("p")).toList())
        .extracting(FileEntry::location)
        .containsExactly(root().resolve("p/f"));
  }

  @ParameterizedTest
  @CsvSource({"STALL, 1", "STALL, 5", "STALL_REPLY, 1", "STALL_REPLY, 5"})
  void interruptionEndsAStalledRead(Fault fault, String attempts) throws Exception {
    byte[] bytes = randomBytes(3000);
    FileEntry file = write("f", bytes);
    reconnect(Map.of("s3.timeout-seconds", "3600", "s3.max-attempts", attempts));
    proxy.inject(request -> fault);
    FutureTask<Throwable> failure = new FutureTask<>(() -> catchThrowable(() -> read(file)));
    Thread reader = new Thread(failure);
    reader.start();
    proxy.awaitStall();

    reader.interrupt();

    assertThat(failure.get()).isInstanceOf(InterruptedIOException.class);
    proxy.inject(request -> Fault.NONE);
    assertThat(read(file)).isEqualTo(bytes);
  }

  @Test
  void objectThatChangedIsNeverMixedIn() throws IOException {
    FileEntry file = write("f", new byte[] {1, 2});
    write("f", new byte[] {3, 4});
    assertThatThrownBy(() -> read(file)).hasMessageContaining("changed since it was listed");
  }

  @ParameterizedTest
  @EnumSource(names = {"DROP", "DROP_REPLY", "UNAVAILABLE", "STALL", "STALL_REPLY"})
  void passingFaultIsRetried(Fault fault) throws IOException {
    reconnect(Map.of("s3.timeout-seconds", "1"));
    byte[] bytes = randomBytes(3000);
    proxy.failNext(1, fault);
    FileEntry file = write("f", bytes);
    proxy.failNext(1, fault);
    assertThat(store.list(root()).toList()).containsExactly(file);
    proxy.failNext(1, fault);
    assertThat(read(file)).isEqualTo(bytes);
    assertThat(proxy.takeRequests()).hasSizeGreaterThanOrEqualTo(6);
  }

  @ParameterizedTest
  @CsvSource({
    "DROP, s3.endpoint",
    "DROP_REPLY, s3.endpoint",
    "UNAVAILABLE, 503 SlowDown",
    "STALL, timed out"
  })
  void lastingFaultIsAClearError(Fault fault, String cause) throws IOException {
    FileEntry file = write("f", randomBytes(3000));
    reconnect(Map.of("s3.timeout-seconds", "1", "s3.max-attempts", "1"));
    proxy.inject(request -> fault);
    assertThatThrownBy(() -> read(file))
        .hasMessageContainingAll("Cannot read " + file.location(), cause);
    assertThatThrownBy(() -> store.list(root()).next())
        .hasMessageContainingAll("Cannot list " + root(), cause);
  }

  @Test
  void wrongKeyIsNamedButNotShown() throws IOException {
    reconnect(Map.of("s3.secret.key", "hush"));
    assertThatThrownBy(() -> store.list(root()).next())
        .hasMessageContainingAll("403", "s3.secret.key")
        .hasMessageNotContainingAny("hush", S3Server.ACCESS_KEY)
        .hasNoCause();
    assertThat(store.cacheName(root())).doesNotContain("hush", S3Server.ACCESS_KEY);
  }

  @Test
  void missingBucketIsNoEmptyDirectory() {
    assertThatThrownBy(() -> store.list(Location.parse("s3a://absent/t")).next())
        .hasMessageContaining("NoSuchBucket");
  }

  @ParameterizedTest
  @CsvSource({
    "s3.endpoint, http://me:hush@127.0.0.1",
    "s3.endpoint, ftp://127.0.0.1",
    "s3.endpoint, a b",
    "s3.secret.key, ''"
  })
  void badPropertyIsNamed(String key, String value) {
    assertThatThrownBy(() -> reconnect(Map.of(key, value)))
        .hasMessageStartingWith(key)
        .hasMessageNotContaining("hush");
  }

  @Test
  void defaultChainServesWithoutKeys() throws IOException {
    System.setProperty("aws.accessKeyId", S3Server.ACCESS_KEY);
    System.setProperty("aws.secretAccessKey", S3Server.SECRET_KEY);
    FileEntry file = write("f", randomBytes(1));
    Map<String, String> texts = Map.of("s3.endpoint", proxy.properties().get("s3.endpoint"));
    try (FileStores stores =
        new FileStores(PropertyValues.parse(FileStores.PROPERTIES, texts, Path.of(".")))) {
      assertThat(stores.of(root()).list(root()).toList()).containsExactly(file);
    } finally {
      System.clearProperty("aws.accessKeyId");
      System.clearProperty("aws.secretAccessKey");
    }
  }
}
