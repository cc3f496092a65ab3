package dev.sluice.loader.guard;

import dev.sluice.spi.StatementScope;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.write.Write;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

record GuardedScope(Guard guard, StatementScope scope) implements StatementScope {
  @Override
  public List<String> schemas() throws IOException {
    return guard.list("StatementScope.schemas", scope::schemas);
  }

  @Override
  public List<String> tables(String schema) throws IOException {
    return guard.list("StatementScope.tables", () -> scope.tables(schema));
  }

  @Override
  public Optional<Table> table(TableName name) throws IOException {
    return guard
        .call("StatementScope.table", () -> scope.table(name))
        .map(table -> new GuardedTable(guard, table));
  }

  @Override
  public void createSchema(String schema) throws IOException {
    guard.run("StatementScope.createSchema", () -> scope.createSchema(schema));
  }

  @Override
  public void dropSchema(String schema) throws IOException {
    guard.run("StatementScope.dropSchema", () -> scope.dropSchema(schema));
  }

  @Override
  public void createTable(TableDefinition definition) throws IOException {
    guard.run("StatementScope.createTable", () -> scope.createTable(definition));
  }

  @Override
  public Write beginCreate(TableDefinition definition) throws IOException {
    return new GuardedWrite(
        guard, guard.call("StatementScope.beginCreate", () -> scope.beginCreate(definition)));
  }

  @Override
  public void dropTable(TableName name) throws IOException {
    guard.run("StatementScope.dropTable", () -> scope.dropTable(name));
  }

  @Override
  public void refresh(TableName name) throws IOException {
    guard.run("StatementScope.refresh", () -> scope.refresh(name));
  }

  @Override
  public void close() throws IOException {
    guard.run("StatementScope.close", scope::close);
  }
}
