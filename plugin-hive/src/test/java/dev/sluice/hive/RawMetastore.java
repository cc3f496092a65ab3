package dev.sluice.hive;

import dev.sluice.fixture.hive.MetastoreServer;
import dev.sluice.spi.table.TableName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.hive.metastore.api.AbortTxnRequest;
import org.apache.hadoop.hive.metastore.api.AllocateTableWriteIdsRequest;
import org.apache.hadoop.hive.metastore.api.ClientCapabilities;
import org.apache.hadoop.hive.metastore.api.ClientCapability;
import org.apache.hadoop.hive.metastore.api.CommitTxnRequest;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.OpenTxnRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;

/** What Hive and other engines do to a metastore, behind the connector's back. */
public final class RawMetastore implements AutoCloseable {
  private final TSocket socket = new TSocket("127.0.0.1", port());
  private final ThriftHiveMetastore.Client client =
      new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));

  public RawMetastore() throws TException {
    socket.open();
  }

  /** The port of the shared server, or of the one that {@code sluice.metastore.port} names. */
  public static int port() {
    Integer given = Integer.getInteger("sluice.metastore.port");
    return given == null ? MetastoreServer.shared().port() : given;
  }

  public static String uri(int port) {
    return "thrift://127.0.0.1:" + port;
  }

  public static TestCatalog catalog(Path base) throws IOException {
    return TestCatalog.in(base, "hive.metastore.uris", uri(port()));
  }

  public ThriftHiveMetastore.Client client() {
    return client;
  }

  public Table table(TableName name) throws TException {
    GetTableRequest request = new GetTableRequest(name.schema(), name.table());
    request.setCapabilities(new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES)));
    return client.get_table_req(request).getTable();
  }

  /** Makes a table anew with some changes, keeping its files. */
  public void redefine(TableName name, Consumer<Table> change) throws TException {
    Table table = table(name);
    client.drop_table(name.schema(), name.table(), false);
    table.unsetId();
    change.accept(table);
    client.create_table(table);
  }

  public void makeTransactional(TableName name, String kind) throws TException {
    redefine(
        name,
        table -> {
          table.putToParameters("transactional", "true");
          table.putToParameters("transactional_properties", kind);
        });
  }

  public long begin() throws TException {
    return client.open_txns(new OpenTxnRequest(1, "tester", "localhost")).getTxn_ids().get(0);
  }

  /** Opens a transaction that has the table's next write id. */
  public long beginWrite(TableName name) throws TException {
    long transaction = begin();
    var request = new AllocateTableWriteIdsRequest(name.schema(), name.table());
    request.setTxnIds(List.of(transaction));
    client.allocate_table_write_ids(request);
    return transaction;
  }

  /** Takes the next write ids, one for each letter: Committed, Aborted or Open. */
  public void writes(TableName name, String outcomes) throws TException {
    for (int i = 0; i < outcomes.length(); i++) {
      long transaction = beginWrite(name);
      if (outcomes.charAt(i) == 'C') {
        commit(transaction);
      } else if (outcomes.charAt(i) == 'A') {
        client.abort_txn(new AbortTxnRequest(transaction));
      }
    }
  }

  public void commit(long transaction) throws TException {
    client.commit_txn(new CommitTxnRequest(transaction));
  }

  @Override
  public void close() {
    socket.close();
  }
}
