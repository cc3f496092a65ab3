package dev.sluice.hive.metastore.thrift;

import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.metastore.MetastoreErrors;
import dev.sluice.hive.metastore.PartitionInfo;
import dev.sluice.hive.metastore.PartitionNames;
import dev.sluice.hive.metastore.TableInfo;
import dev.sluice.hive.metastore.ValidIds;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.context.Span;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.table.TableName;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.ClientCapabilities;
import org.apache.hadoop.hive.metastore.api.ClientCapability;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.GetOpenTxnsResponse;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.GetValidWriteIdsRequest;
import org.apache.hadoop.hive.metastore.api.InvalidObjectException;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.TableValidWriteIds;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TProtocolException;
import org.jspecify.annotations.Nullable;

/** The calls to a Thrift metastore, and what its exceptions mean. */
final class ThriftMetastore implements Metastore {
  private static final String STATISTICS_EXACT = "COLUMN_STATS_ACCURATE";

  /** Servers paste these values into a pattern or into SQL, so only harmless ones are sent. */
  private static final Pattern PLAIN_VALUE = Pattern.compile("[A-Za-z0-9_-]+");

  private static final int MAX_SINGLE_FETCHES = 4;

  private final ThriftService service;
  private final Optional<Location> warehouse;
  private final String user;
  private final StatementContext context;

  ThriftMetastore(
      ThriftService service, Optional<Location> warehouse, String user, StatementContext context) {
    this.service = service;
    this.warehouse = warehouse;
    this.user = user;
    this.context = context;
  }

  @Override
  public List<String> schemas() throws IOException {
    return read("get_all_databases", ThriftHiveMetastore.Client::get_all_databases);
  }

  @Override
  public Optional<Location> schemaLocation(String schema) throws IOException {
    return find("get_database", client -> client.get_database(schema))
        .map(database -> Location.parse(database.getLocationUri()));
  }

  @Override
  public void createSchema(String schema) throws IOException {
    Database database = new Database();
    database.setName(schema);
    database.setOwnerName(user);
    database.setParameters(Map.of());
    warehouse.ifPresent(root -> database.setLocationUri(root.child(schema + ".db").toString()));
    change(
        "create_database",
        client -> client.create_database(database),
        AlreadyExistsException.class,
        () -> MetastoreErrors.schemaExists(schema));
  }

  @Override
  public void dropSchema(String schema) throws IOException {
    if (!tables(schema).isEmpty()) {
      throw MetastoreErrors.schemaNotEmpty(schema);
    }
    change(
        "drop_database",
        client -> client.drop_database(schema, /* deleteData= */ false, /* cascade= */ false),
        NoSuchObjectException.class,
        () -> MetastoreErrors.noSchema(schema));
  }

  @Override
  public List<String> tables(String schema) throws IOException {
    List<String> tables =
        find("get_all_tables", client -> client.get_all_tables(schema)).orElse(List.of());
    if (tables.isEmpty() && schemaLocation(schema).isEmpty()) {
      throw MetastoreErrors.noSchema(schema);
    }
    return tables;
  }

  @Override
  public Optional<TableInfo> table(TableName name) throws IOException {
    return fetch(name).map(ThriftObjects::read);
  }

  @Override
  public void createTable(TableInfo table) throws IOException {
    Table created = ThriftObjects.write(table, user);
    change(
        "create_table",
        client -> client.create_table(created),
        AlreadyExistsException.class,
        () -> MetastoreErrors.tableExists(table.name()));
  }

  @Override
  public void dropTable(TableInfo table, boolean deleteFiles) throws IOException {
    TableName name = table.name();
    change(
        "drop_table",
        client -> client.drop_table(name.schema(), name.table(), deleteFiles),
        NoSuchObjectException.class,
        () -> MetastoreErrors.noTable(name));
  }

  @Override
  public List<String> partitionNames(TableInfo table, List<String> values, int limit)
      throws IOException {
    String schema = table.name().schema();
    String name = table.name().table();
    List<String> sent = usableValues(values);
    // For a table that is gone, a server may give no names, a miss or an internal error.
    Optional<List<String>> names;
    try {
      names =
          sent.stream().allMatch(String::isEmpty)
              ? find(
                  "get_partition_names",
                  client -> client.get_partition_names(schema, name, (short) limit))
              : find(
                  "get_partition_names_ps",
                  client -> client.get_partition_names_ps(schema, name, sent, (short) limit));
    } catch (SluiceException e) {
      if (e.getCause() instanceof TApplicationException) {
        require(table.name());
      }
      throw e;
    }
    if (names.isEmpty() || names.get().isEmpty()) {
      require(table.name());
    }
    return names.orElse(List.of());
  }

  @Override
  public List<String> usableValues(List<String> values) {
    return values.stream().map(value -> PLAIN_VALUE.matcher(value).matches() ? value : "").toList();
  }

  @Override
  public List<PartitionInfo> partitions(TableInfo table, List<String> names) throws IOException {
    List<PartitionInfo> partitions = new ArrayList<>(fetchSingly(table, names));
    for (int from = partitions.size(); from < names.size(); from += PARTITION_BATCH) {
      partitions.addAll(ThriftObjects.read(table, fetchBatch(table.name(), names, from)));
    }
    return partitions;
  }

  @Override
  public void addPartitions(TableInfo table, List<PartitionInfo> partitions) throws IOException {
    Table stored = require(table.name());
    List<Partition> added =
        partitions.stream().map(partition -> ThriftObjects.write(stored, partition)).toList();
    change(
        "add_partitions",
        client -> client.add_partitions(added),
        AlreadyExistsException.class,
        () -> MetastoreErrors.partitionExists(table, partitions));
  }

  @Override
  public void dropPartition(TableInfo table, PartitionInfo partition, boolean deleteFiles)
      throws IOException {
    TableName name = table.name();
    change(
        "drop_partition",
        client ->
            client.drop_partition(name.schema(), name.table(), partition.values(), deleteFiles),
        NoSuchObjectException.class,
        () -> MetastoreErrors.noPartition(name, partition.name(table)));
  }

  @Override
  public void outdateStatistics(TableInfo table, List<String> partitionNames) throws IOException {
    TableName name = table.name();
    Table stored = require(name);
    if (unmark(stored.getParameters())) {
      alter(name, "alter_table", client -> client.alter_table(name.schema(), name.table(), stored));
    }
    for (int from = 0; from < partitionNames.size(); from += PARTITION_BATCH) {
      List<Partition> marked = new ArrayList<>(fetchBatch(name, partitionNames, from));
      marked.removeIf(partition -> !unmark(partition.getParameters()));
      if (!marked.isEmpty()) {
        alter(
            name,
            "alter_partitions",
            client -> client.alter_partitions(name.schema(), name.table(), marked));
      }
    }
  }

  @Override
  public ValidIds transactions(TableName table) throws IOException {
    GetOpenTxnsResponse reply;
    try {
      reply = read("get_open_txns", ThriftHiveMetastore.Client::get_open_txns);
    } catch (SluiceException e) {
      // The reply of Hive 2 lacks fields that later versions require.
      throw e.getCause() instanceof TProtocolException
          ? MetastoreErrors.noTransactions(table, "a metastore of Hive 2 has no write ids")
          : e;
    }
    return ThriftObjects.ids(
        reply.getTxn_high_water_mark(), reply.getOpen_txns(), reply.getAbortedBits());
  }

  @Override
  public ValidIds writes(TableName table, ValidIds transactions) throws IOException {
    GetValidWriteIdsRequest request = new GetValidWriteIdsRequest(List.of(table.toString()));
    request.setValidTxnList(ThriftObjects.write(transactions));
    TableValidWriteIds ids =
        read("get_valid_write_ids", client -> client.get_valid_write_ids(request))
            .getTblValidWriteIds()
            .get(0);
    return ThriftObjects.ids(
        ids.getWriteIdHighWaterMark(), ids.getInvalidWriteIds(), ids.getAbortedBits());
  }

  private static boolean unmark(@Nullable Map<String, String> parameters) {
    return parameters != null && parameters.remove(STATISTICS_EXACT) != null;
  }

  private Optional<Table> fetch(TableName name) throws IOException {
    GetTableRequest request = new GetTableRequest(name.schema(), name.table());
    request.setCapabilities(new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES)));
    return find("get_table_req", client -> client.get_table_req(request).getTable());
  }

  private Table require(TableName name) throws IOException {
    return fetch(name).orElseThrow(() -> MetastoreErrors.noTable(name));
  }

  /**
   * The first of a few partitions, up to one that is missing or has an unusual name. On Derby the
   * call for a batch passes over all of the table's partitions, and the call for one does not.
   */
  private List<PartitionInfo> fetchSingly(TableInfo table, List<String> names) throws IOException {
    List<PartitionInfo> found = new ArrayList<>();
    for (String name : names.size() <= MAX_SINGLE_FETCHES ? names : List.<String>of()) {
      List<String> values = PartitionNames.values(name);
      if (values.size() != table.partitionColumns().size()
          || !usableValues(values).equals(values)
          || !PartitionNames.of(table.partitionColumns(), values).equals(name)) {
        break;
      }
      Optional<Partition> partition =
          find(
              "get_partition",
              client -> client.get_partition(table.name().schema(), table.name().table(), values));
      if (partition.isEmpty()) {
        break;
      }
      found.addAll(ThriftObjects.read(table, List.of(partition.get())));
    }
    return found;
  }

  private List<Partition> fetchBatch(TableName table, List<String> names, int from)
      throws IOException {
    List<String> batch = names.subList(from, Math.min(names.size(), from + PARTITION_BATCH));
    return find(
            "get_partitions_by_names",
            client -> client.get_partitions_by_names(table.schema(), table.table(), batch))
        .orElseThrow(() -> MetastoreErrors.noTable(table));
  }

  private <T> T read(String method, ThriftService.Call<T> call) throws IOException {
    try {
      return call(method, false, call);
    } catch (TException e) {
      throw refused(method, e);
    }
  }

  private <T> Optional<T> find(String method, ThriftService.Call<T> call) throws IOException {
    try {
      return Optional.of(call(method, false, call));
    } catch (NoSuchObjectException e) {
      return Optional.empty();
    } catch (TException e) {
      throw refused(method, e);
    }
  }

  private void alter(TableName table, String method, Change change) throws IOException {
    change(method, change, NoSuchObjectException.class, () -> MetastoreErrors.noTable(table));
  }

  private void change(
      String method,
      Change change,
      Class<? extends TException> expected,
      Supplier<SluiceException> meaning)
      throws IOException {
    try {
      call(
          method,
          true,
          client -> {
            change.on(client);
            return true;
          });
    } catch (TException e) {
      throw expected.isInstance(e) ? meaning.get() : refused(method, e);
    }
  }

  private <T> T call(String method, boolean changes, ThriftService.Call<T> call)
      throws IOException, TException {
    context.count(Counters.METASTORE_CALLS, 1);
    try (Span span = context.span("metastore." + method)) {
      return service.call(changes, call);
    }
  }

  private static SluiceException refused(String method, TException failure) {
    if (failure instanceof TApplicationException application
        && application.getType() == TApplicationException.UNKNOWN_METHOD) {
      return new SluiceException(
          SluiceException.Kind.UNSUPPORTED,
          "The metastore has no call %s. Use a server of Hive 2.3 to 4.x.".formatted(method),
          failure);
    }
    boolean invalid =
        failure instanceof InvalidObjectException || failure instanceof InvalidOperationException;
    String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    return new SluiceException(
        invalid ? SluiceException.Kind.USER_ERROR : SluiceException.Kind.EXTERNAL,
        "The metastore refused %s: %s. Its log has the details.".formatted(method, reason),
        failure);
  }

  private interface Change {
    void on(ThriftHiveMetastore.Client client) throws TException;
  }
}
