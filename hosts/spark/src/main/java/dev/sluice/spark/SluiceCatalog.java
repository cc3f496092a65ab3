package dev.sluice.spark;

import static java.util.Objects.requireNonNull;

import dev.sluice.spark.function.MatchFunction;
import dev.sluice.spark.statement.CatalogSpec;
import dev.sluice.spark.statement.Snapshot;
import dev.sluice.spark.statement.Statement;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.StatementScope;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** The value of {@code spark.sql.catalog.NAME}. A namespace is a schema. */
public final class SluiceCatalog
    implements StagingTableCatalog, SupportsNamespaces, FunctionCatalog {
  private interface Change {
    void apply(StatementScope scope) throws IOException;
  }

  private @Nullable CatalogSpec spec;
  private Snapshot.@Nullable Registry snapshots;

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {
    spec = CatalogSpec.of(name, options.asCaseSensitiveMap());
    snapshots = new Snapshot.Registry(spec);
    Secrets.refuseIfShown(spec);
  }

  @Override
  public String name() {
    return spec().name();
  }

  @Override
  public String[][] listNamespaces() {
    return Statement.run(spec(), StatementScope::schemas).stream()
        .sorted()
        .map(schema -> new String[] {schema})
        .toArray(String[][]::new);
  }

  @Override
  public String[][] listNamespaces(String[] parent) throws NoSuchNamespaceException {
    if (parent.length == 0) {
      return listNamespaces();
    }
    checkExists(parent);
    return new String[0][];
  }

  @Override
  public boolean namespaceExists(String[] namespace) {
    return namespace.length == 1
        && Statement.run(spec(), StatementScope::schemas).contains(schema(namespace));
  }

  @Override
  public Map<String, String> loadNamespaceMetadata(String[] namespace)
      throws NoSuchNamespaceException {
    checkExists(namespace);
    return Map.of();
  }

  @Override
  public void createNamespace(String[] namespace, Map<String, String> metadata) {
    if (metadata.containsKey(SupportsNamespaces.PROP_LOCATION)) {
      throw unsupported("a namespace with a LOCATION");
    }
    change(scope -> scope.createSchema(schema(namespace)));
  }

  @Override
  public void alterNamespace(String[] namespace, NamespaceChange... changes) {
    throw unsupported("ALTER NAMESPACE");
  }

  @Override
  public boolean dropNamespace(String[] namespace, boolean cascade)
      throws NoSuchNamespaceException {
    if (cascade) {
      Arrays.stream(listTables(namespace)).forEach(this::dropTable);
    }
    change(scope -> scope.dropSchema(schema(namespace)));
    return true;
  }

  @Override
  public Identifier[] listTables(String[] namespace) throws NoSuchNamespaceException {
    checkExists(namespace);
    return Statement.run(spec(), scope -> scope.tables(schema(namespace))).stream()
        .sorted()
        .map(table -> Identifier.of(namespace, table))
        .toArray(Identifier[]::new);
  }

  @Override
  public Table loadTable(Identifier name) throws NoSuchTableException {
    return table(find(name).orElseThrow(() -> new NoSuchTableException(name)));
  }

  @Override
  public void invalidateTable(Identifier name) {
    change(scope -> scope.refresh(tableName(name)));
  }

  @Override
  public Table createTable(Identifier name, TableInfo info) {
    TableDefinition definition = Definitions.of(tableName(name), info);
    change(scope -> scope.createTable(definition));
    return table(find(name).orElse(definition));
  }

  @Override
  public StagedTable stageCreate(Identifier name, TableInfo info) {
    return new SparkTable.Staged(
        spec(), requireNonNull(snapshots), Definitions.of(tableName(name), info));
  }

  @Override
  public StagedTable stageReplace(Identifier name, TableInfo info) {
    throw unsupported("REPLACE TABLE, since it could lose the old rows");
  }

  @Override
  public StagedTable stageCreateOrReplace(Identifier name, TableInfo info) {
    return stageReplace(name, info);
  }

  @Override
  public Table alterTable(Identifier name, TableChange... changes) {
    throw unsupported("ALTER TABLE");
  }

  @Override
  public void renameTable(Identifier from, Identifier to) {
    throw unsupported("renaming tables");
  }

  @Override
  public boolean dropTable(Identifier name) {
    boolean exists = find(name).isPresent();
    if (exists) {
      change(scope -> scope.dropTable(tableName(name)));
    }
    return exists;
  }

  @Override
  public Identifier[] listFunctions(String[] namespace) {
    return MatchFunction.ALL.stream()
        .map(function -> Identifier.of(namespace, function.name()))
        .toArray(Identifier[]::new);
  }

  /** The functions are in every namespace, so {@code USE} makes their bare names work. */
  @Override
  public UnboundFunction loadFunction(Identifier name) throws NoSuchFunctionException {
    return MatchFunction.ALL.stream()
        .filter(function -> function.name().equalsIgnoreCase(name.name()))
        .findFirst()
        .orElseThrow(() -> new NoSuchFunctionException(name));
  }

  private CatalogSpec spec() {
    return requireNonNull(spec);
  }

  private Table table(TableDefinition definition) {
    return new SparkTable(spec(), requireNonNull(snapshots), definition);
  }

  private Optional<TableDefinition> find(Identifier name) {
    return name.namespace().length == 1
        ? Statement.run(
            spec(), scope -> scope.table(tableName(name)).map(table -> table.definition()))
        : Optional.empty();
  }

  private void change(Change change) {
    Boolean unused =
        Statement.run(
            spec(),
            scope -> {
              change.apply(scope);
              return true;
            });
  }

  private void checkExists(String[] namespace) throws NoSuchNamespaceException {
    if (!namespaceExists(namespace)) {
      throw new NoSuchNamespaceException(namespace);
    }
  }

  private static TableName tableName(Identifier name) {
    return new TableName(schema(name.namespace()), Definitions.lower(name.name()));
  }

  private static String schema(String[] namespace) {
    if (namespace.length != 1) {
      throw SluiceException.userError(
          "'"
              + String.join(".", namespace)
              + "' is not one schema. Name tables as catalog.schema.table.");
    }
    return Definitions.lower(namespace[0]);
  }

  private static SluiceException unsupported(String ability) {
    return new SluiceException(
        SluiceException.Kind.UNSUPPORTED,
        "Sluice's Spark catalog does not support " + ability + ".");
  }
}
