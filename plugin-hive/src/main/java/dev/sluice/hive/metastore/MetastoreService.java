package dev.sluice.hive.metastore;

import dev.sluice.spi.context.StatementContext;
import java.io.Closeable;

/** A catalog's metastore, with its connections or open state. Safe for any thread. */
public interface MetastoreService extends Closeable {
  /** The metastore as one statement or scan calls it: each call is counted and traced there. */
  Metastore client(StatementContext context);

  @Override
  default void close() {}
}
