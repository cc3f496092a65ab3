package dev.sluice.hive.acid;

import dev.sluice.hive.metastore.Metastore;
import dev.sluice.hive.metastore.ValidIds;
import dev.sluice.spi.table.TableName;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The committed writes that one statement sees, asked for once. Safe for any thread. */
public final class Snapshots {
  private final Map<TableName, Snapshot> tables = new HashMap<>();
  private @Nullable ValidIds transactions;

  synchronized Snapshot of(TableName table, Metastore metastore) throws IOException {
    Snapshot snapshot = tables.get(table);
    if (snapshot == null) {
      if (transactions == null) {
        transactions = metastore.transactions(table);
      }
      snapshot = new Snapshot(transactions, metastore.writes(table, transactions));
      tables.put(table, snapshot);
    }
    return snapshot;
  }

  record Snapshot(ValidIds transactions, ValidIds writes) {}
}
