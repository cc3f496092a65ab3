package dev.sluice.sql.statement;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableChange;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.sql.engine.Namespace;
import dev.sluice.sql.engine.QualifiedName;
import dev.sluice.sql.engine.Session;
import dev.sluice.sql.engine.Transaction;
import dev.sluice.sql.parser.Command;
import dev.sluice.sql.plan.CatalogTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The statements that neither read nor write rows: they change a definition or the session. */
final class Definitions {
  private final Transaction transaction;
  private final Namespace namespace;

  Definitions(Transaction transaction) {
    this.transaction = transaction;
    this.namespace = transaction.namespace();
  }

  /** The definition of a table whose statement lists its columns, or leaves them to its files. */
  static TableDefinition declared(Command.CreateTable create, TableName name) {
    List<Column> columns = new ArrayList<>(create.definition().columns());
    columns.addAll(create.partitionColumns());
    return Columns.complete(create.definition(), name, columns);
  }

  void run(Command command) {
    if (command instanceof Command.Use use) {
      use(use.name());
    } else if (command instanceof Command.Assign assign) {
      transaction.session().set(assign.values());
    } else if (command instanceof Command.Reload reload) {
      transaction.session().engine().plugins().reload(reload.plugin());
    } else if (command instanceof Command.CreateSchema create) {
      Namespace.Schema schema = namespace.resolveSchema(create.name());
      create(create.ifNotExists(), schema.catalog(), scope -> scope.createSchema(schema.name()));
    } else if (command instanceof Command.DropSchema drop) {
      Namespace.Schema schema = namespace.resolveSchema(drop.name());
      drop(drop.ifExists(), schema.catalog(), scope -> scope.dropSchema(schema.name()));
    } else {
      runOnTable(command);
    }
  }

  private void runOnTable(Command command) {
    if (command instanceof Command.CreateTable create) {
      QualifiedName table = namespace.resolveTable(create.name());
      TableDefinition definition = declared(create, table.name());
      create(create.ifNotExists(), table.catalog(), scope -> scope.createTable(definition));
    } else if (command instanceof Command.DropTable drop) {
      QualifiedName table = namespace.resolveTable(drop.name());
      drop(drop.ifExists(), table.catalog(), scope -> scope.dropTable(table.name()));
    } else if (command instanceof Command.Refresh refresh) {
      QualifiedName table = namespace.resolveTable(refresh.table());
      transaction.run(table.catalog(), scope -> scope.refresh(table.name()));
      transaction.table(refresh.table());
    } else if (command instanceof Command.Call call) {
      CatalogTable target = transaction.table(call.table());
      transaction.run(target.catalog(), scope -> target.table().call(call.procedure()));
    } else {
      Command.Alter alter = (Command.Alter) command;
      alter.changes().forEach(change -> alter(alter, change));
    }
  }

  private void alter(Command.Alter alter, TableChange change) {
    CatalogTable target = transaction.table(alter.table());
    Table table = target.table();
    TableChange resolved =
        change instanceof TableChange.AddIndex add
            ? new TableChange.AddIndex(Columns.resolve(table.definition(), add.index()))
            : change;
    if (change instanceof TableChange.DropIndex || change instanceof TableChange.DropPartition) {
      drop(alter.lenient(), target.catalog(), scope -> table.alter(resolved));
    } else {
      create(alter.lenient(), target.catalog(), scope -> table.alter(resolved));
    }
  }

  /** A lone name is a schema of the current catalog if it has one, and else a catalog. */
  private void use(List<String> name) {
    Session session = transaction.session();
    if (name.size() == 1
        && (namespace.catalog().isEmpty()
            || (session.engine().catalogNames().contains(name.get(0))
                && !mayExist(namespace.resolveSchema(name))))) {
      String catalog = session.engine().catalog(name.get(0)).name();
      session.use(new Namespace(Optional.of(catalog), Optional.empty()));
      return;
    }
    Namespace.Schema schema = namespace.resolveSchema(name);
    if (!exists(schema)) {
      throw new SluiceException(
          SluiceException.Kind.NOT_FOUND,
          "Schema "
              + schema
              + " does not exist. SHOW SCHEMAS FROM "
              + schema.catalog()
              + " lists those that do.");
    }
    session.use(new Namespace(Optional.of(schema.catalog()), Optional.of(schema.name())));
  }

  /** A catalog that cannot be reached must not keep the session from leaving it. */
  private boolean mayExist(Namespace.Schema schema) {
    try {
      return exists(schema);
    } catch (SluiceException e) {
      transaction.execution().checkCancelled();
      return false;
    }
  }

  private boolean exists(Namespace.Schema schema) {
    return transaction.call(schema.catalog(), StatementScope::schemas).stream()
        .anyMatch(schema.name()::equalsIgnoreCase);
  }

  private void create(boolean ifNotExists, String catalog, Transaction.Action action) {
    actUnless(ifNotExists, SluiceException.Kind.ALREADY_EXISTS, catalog, action);
  }

  private void drop(boolean ifExists, String catalog, Transaction.Action action) {
    actUnless(ifExists, SluiceException.Kind.NOT_FOUND, catalog, action);
  }

  private void actUnless(
      boolean lenient, SluiceException.Kind harmless, String catalog, Transaction.Action action) {
    // A missing catalog is an error, whatever the statement forgives.
    transaction.connector(catalog);
    try {
      transaction.run(catalog, action);
    } catch (SluiceException e) {
      if (!lenient || e.kind() != harmless) {
        throw e;
      }
    }
  }
}
