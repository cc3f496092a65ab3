package dev.sluice.hive.metastore.thrift;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TIOStreamTransport;

/**
 * One connection to one server, for one call at a time.
 *
 * @param server the index of its URI
 */
record ThriftConnection(int server, SocketChannel channel, ThriftHiveMetastore.Client client)
    implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Connects and introduces the user, which also proves that the server speaks plain Thrift. */
  static ThriftConnection open(int server, URI uri, int timeoutMillis, String user)
      throws IOException, TException {
    // The socket of a channel, unlike a plain one, gives way when its thread is interrupted.
    SocketChannel channel = SocketChannel.open();
    try {
      Socket socket = channel.socket();
      socket.setTcpNoDelay(true);
      socket.setKeepAlive(true);
      socket.setSoTimeout(timeoutMillis);
      socket.connect(new InetSocketAddress(uri.getHost(), uri.getPort()), timeoutMillis);
      TIOStreamTransport transport =
          new TIOStreamTransport(
              new BufferedInputStream(socket.getInputStream(), BUFFER_BYTES),
              new BufferedOutputStream(socket.getOutputStream(), BUFFER_BYTES));
      ThriftHiveMetastore.Client client =
          new ThriftHiveMetastore.Client(
              new TBinaryProtocol(transport, /* strictRead= */ true, /* strictWrite= */ true));
      client.set_ugi(user, new ArrayList<>());
      return new ThriftConnection(server, channel, client);
    } catch (IOException | TException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      System.getLogger(ThriftConnection.class.getName())
          .log(System.Logger.Level.DEBUG, "A metastore connection did not close cleanly", e);
    }
  }
}
