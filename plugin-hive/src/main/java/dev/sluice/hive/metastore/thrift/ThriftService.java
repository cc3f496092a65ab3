package dev.sluice.hive.metastore.thrift;

import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.metastore.MetastoreService;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/**
 * Pooled connections to the servers of one metastore.
 *
 * <p>Calls stay with one server until it fails, and then move to the next. A connection that failed
 * is never used again, since a late reply would answer the wrong call. A read is sent again, with a
 * growing pause once every server has had a turn. A change is sent once, and on a new connection,
 * so that a pooled one which died in a restart cannot leave its outcome in doubt.
 */
public final class ThriftService implements MetastoreService {
  private static final int DEFAULT_PORT = 9083;
  private static final int MAX_IDLE = 16;
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 2000;

  private final List<URI> servers;
  private final int timeoutMillis;
  private final int retries;
  private final String user;
  private final Optional<Location> warehouse;
  private final Deque<ThriftConnection> idle = new ArrayDeque<>();
  private int current;
  private boolean closed;

  /**
   * Connects to nothing until the first call.
   *
   * @param uris separated by commas
   * @param warehouse where new schemas go; without it the server decides
   */
  public ThriftService(
      String uris, int timeoutMillis, int retries, String user, Optional<Location> warehouse) {
    this.servers = Arrays.stream(uris.split(",", -1)).map(uri -> parse(uri.strip())).toList();
    this.timeoutMillis = timeoutMillis;
    this.retries = retries;
    this.user = user;
    this.warehouse = warehouse;
  }

  @Override
  public Metastore client(StatementContext context) {
    return new ThriftMetastore(this, warehouse, user, context);
  }

  @Override
  public synchronized void close() {
    closed = true;
    closeIdle();
  }

  /** Makes a call. Only an exception that the server itself sent comes out as a TException. */
  <T> T call(boolean changes, Call<T> call) throws IOException, TException {
    for (int failures = 0; ; failures++) {
      ThriftConnection connection = changes ? null : takeIdle();
      int server = connection == null ? currentServer() : connection.server();
      boolean sent = false;
      try {
        if (connection == null) {
          connection = ThriftConnection.open(server, servers.get(server), timeoutMillis, user);
        }
        sent = true;
        return callOn(connection, call);
      } catch (TTransportException | TProtocolException | IOException e) {
        if (Thread.currentThread().isInterrupted()) {
          throw interrupted(e);
        }
        leave(server);
        if (changes && sent) {
          throw failure(
              server, e, "The change may or may not have been made: look, then repeat it");
        } else if (e instanceof TProtocolException && !sent) {
          if (failures + 1 >= servers.size()) {
            throw notPlainThrift(server, e);
          }
        } else if (failures >= retries + servers.size() - 1) {
          throw failure(
              server,
              e,
              "Gave up after %s attempts. Check that it runs and that hive.metastore.uris is right"
                  .formatted(failures + 1));
        }
        pause(failures + 1 - servers.size());
      }
    }
  }

  private <T> T callOn(ThriftConnection connection, Call<T> call) throws TException {
    boolean inStep = false;
    try {
      T result = call.on(connection.client());
      inStep = true;
      return result;
    } catch (TException e) {
      inStep =
          !(e instanceof TTransportException
              || e instanceof TProtocolException
              || e instanceof TApplicationException);
      throw e;
    } finally {
      release(connection, inStep);
    }
  }

  private synchronized int currentServer() {
    return current;
  }

  private synchronized @Nullable ThriftConnection takeIdle() {
    return idle.pollFirst();
  }

  private synchronized void release(ThriftConnection connection, boolean inStep) {
    if (inStep && !closed && connection.server() == current && idle.size() < MAX_IDLE) {
      idle.addFirst(connection);
    } else {
      connection.close();
    }
  }

  /** What broke one connection has most likely broken the idle ones too. */
  private synchronized void leave(int server) {
    if (server == current) {
      current = (current + 1) % servers.size();
      closeIdle();
    }
  }

  private void closeIdle() {
    idle.forEach(ThriftConnection::close);
    idle.clear();
  }

  private static void pause(int round) throws InterruptedIOException {
    try {
      if (round > 0) {
        Thread.sleep(Math.min(FIRST_PAUSE_MILLIS << Math.min(round, 10), LONGEST_PAUSE_MILLIS));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw interrupted(e);
    }
  }

  private static InterruptedIOException interrupted(Exception cause) {
    InterruptedIOException failure = new InterruptedIOException("A metastore call was interrupted");
    failure.initCause(cause);
    return failure;
  }

  private SluiceException failure(int server, Exception failure, String remedy) {
    Throwable cause = failure.getCause() == null ? failure : failure.getCause();
    String reason =
        cause instanceof SocketTimeoutException
            ? "no reply within " + timeoutMillis + " ms (hive.metastore.timeout-ms)"
            : cause.toString();
    return new SluiceException(
        SluiceException.Kind.EXTERNAL,
        "The metastore at %s did not answer: %s. %s."
            .formatted(servers.get(server), reason, remedy),
        failure);
  }

  private SluiceException notPlainThrift(int server, Exception cause) {
    return new SluiceException(
        SluiceException.Kind.UNSUPPORTED,
        "The server at %s does not speak plain binary Thrift. Kerberos, SASL, TLS and HTTP are not supported: point hive.metastore.uris at a metastore port without them."
            .formatted(servers.get(server)),
        cause);
  }

  private static URI parse(String text) {
    try {
      URI uri = new URI(text);
      if ("thrift".equalsIgnoreCase(uri.getScheme())
          && uri.getHost() != null
          && uri.getPort() <= 0xFFFF
          && uri.getUserInfo() == null) {
        int port = uri.getPort() < 0 ? DEFAULT_PORT : uri.getPort();
        return new URI("thrift", null, uri.getHost(), port, null, null, null);
      }
    } catch (URISyntaxException e) {
      throw invalid(text);
    }
    throw invalid(text);
  }

  private static SluiceException invalid(String text) {
    return SluiceException.userError(
        "Invalid address '%s' in hive.metastore.uris. Write each as thrift://HOST:PORT, with commas between them."
            .formatted(text.substring(text.lastIndexOf('@') + 1)));
  }

  interface Call<T> {
    T on(ThriftHiveMetastore.Client client) throws TException;
  }
}
