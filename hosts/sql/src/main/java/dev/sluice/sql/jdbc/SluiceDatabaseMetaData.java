package dev.sluice.sql.jdbc;

import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.engine.Home;
import dev.sluice.sql.engine.QualifiedName;
import dev.sluice.sql.statement.Inventory;
import dev.sluice.sql.statement.NamePattern;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists catalogs, schemas, tables and what they hold, with the columns that JDBC prescribes. */
public final class SluiceDatabaseMetaData extends AbsentObjects {
  private static final String TABLE = "TABLE_CAT TABLE_SCHEM TABLE_NAME ";
  private static final List<Type> TYPES =
      List.of(
          Type.TINYINT,
          Type.BIGINT,
          Type.BINARY,
          Type.BITMAP,
          Type.character(255),
          Type.decimal(Type.MAX_DECIMAL_PRECISION, Type.MAX_DECIMAL_PRECISION),
          Type.INT,
          Type.SMALLINT,
          Type.FLOAT,
          Type.DOUBLE,
          Type.STRING,
          Type.varchar(Type.UNBOUNDED - 1),
          Type.BOOLEAN,
          Type.DATE,
          Type.TIMESTAMP,
          Type.INSTANT);

  private final SluiceConnection connection;

  SluiceDatabaseMetaData(SluiceConnection connection) {
    this.connection = connection;
  }

  @Override
  public ResultSet getCatalogs() throws SQLException {
    Listing listing = new Listing("TABLE_CAT");
    SqlErrors.translating(connection.session().engine()::catalogNames).forEach(listing::add);
    return listing.result();
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return getSchemas(null, null);
  }

  @Override
  public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema)
      throws SQLException {
    Listing listing = new Listing("TABLE_SCHEM TABLE_CATALOG");
    Inventory inventory = new Inventory(connection.session());
    SqlErrors.translating(() -> inventory.schemas(catalog, schema))
        .forEach(found -> listing.add(found.name(), found.catalog()));
    return listing.result();
  }

  @Override
  public ResultSet getTableTypes() {
    Listing listing = new Listing("TABLE_TYPE");
    listing.add("TABLE");
    return listing.result();
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      String @Nullable [] types)
      throws SQLException {
    Listing listing =
        new Listing(
            TABLE
                + "TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME"
                + " REF_GENERATION");
    if (types == null || Arrays.stream(types).anyMatch("TABLE"::equalsIgnoreCase)) {
      Inventory inventory = new Inventory(connection.session());
      for (QualifiedName found :
          SqlErrors.translating(() -> inventory.tables(catalog, schema, table))) {
        add(listing, found, "TABLE");
      }
    }
    return listing.result();
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    Listing listing =
        new Listing(
            TABLE
                + "COLUMN_NAME #DATA_TYPE TYPE_NAME #COLUMN_SIZE #BUFFER_LENGTH #DECIMAL_DIGITS"
                + " #NUM_PREC_RADIX #NULLABLE REMARKS COLUMN_DEF #SQL_DATA_TYPE #SQL_DATETIME_SUB"
                + " #CHAR_OCTET_LENGTH #ORDINAL_POSITION IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA"
                + " SCOPE_TABLE #SOURCE_DATA_TYPE IS_AUTOINCREMENT IS_GENERATEDCOLUMN");
    NamePattern like = NamePattern.orAny(column);
    definitions(catalog, schema, table)
        .forEach(
            (name, definition) -> {
              for (int i = 0; i < definition.columns().size(); i++) {
                if (like.matches(definition.columns().get(i).name())) {
                  addColumn(listing, name, definition.columns().get(i), i + 1);
                }
              }
            });
    return listing.result();
  }

  private static void addColumn(Listing listing, QualifiedName table, Column column, int position) {
    JdbcType type = JdbcType.of(column.type());
    add(
        listing,
        table,
        column.name(),
        type.code(),
        JdbcType.name(column.type()),
        type.precision(),
        null,
        type.scale(),
        type.isNumber() ? 10 : null,
        column.nullable() ? columnNullable : columnNoNulls,
        null,
        null,
        null,
        null,
        null,
        position,
        column.nullable() ? "YES" : "NO",
        null,
        null,
        null,
        null,
        "NO",
        "NO");
  }

  /** A unique key serves as the primary key. */
  @Override
  public ResultSet getPrimaryKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    Listing listing = new Listing(TABLE + "COLUMN_NAME #KEY_SEQ PK_NAME");
    definitions(catalog, NamePattern.literal(schema), NamePattern.literal(table))
        .forEach(
            (name, definition) -> {
              List<String> key =
                  definition.key().filter(Key::unique).map(Key::columns).orElse(List.of());
              key.stream()
                  .sorted()
                  .forEach(part -> add(listing, name, part, key.indexOf(part) + 1));
            });
    return listing.result();
  }

  @Override
  public ResultSet getIndexInfo(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      boolean unique,
      boolean approximate)
      throws SQLException {
    Listing listing =
        new Listing(
            TABLE
                + "?NON_UNIQUE INDEX_QUALIFIER INDEX_NAME #TYPE #ORDINAL_POSITION COLUMN_NAME"
                + " ASC_OR_DESC #CARDINALITY #PAGES FILTER_CONDITION");
    definitions(catalog, NamePattern.literal(schema), NamePattern.literal(table))
        .forEach(
            (name, definition) -> {
              for (Index index : unique ? List.<Index>of() : definition.indexes()) {
                add(listing, name, true, null, index.name(), tableIndexOther, 1, index.column());
              }
            });
    return listing.result();
  }

  @Override
  public ResultSet getTypeInfo() {
    Listing listing =
        new Listing(
            "TYPE_NAME #DATA_TYPE #PRECISION LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS #NULLABLE"
                + " ?CASE_SENSITIVE #SEARCHABLE ?UNSIGNED_ATTRIBUTE ?FIXED_PREC_SCALE"
                + " ?AUTO_INCREMENT LOCAL_TYPE_NAME #MINIMUM_SCALE #MAXIMUM_SCALE #SQL_DATA_TYPE"
                + " #SQL_DATETIME_SUB #NUM_PREC_RADIX");
    for (Type type : TYPES) {
      JdbcType described = JdbcType.of(type);
      String quote = type.isString() ? "'" : null;
      listing.add(
          JdbcType.name(type),
          described.code(),
          described.precision(),
          quote,
          quote,
          null,
          typeNullable,
          type.isString(),
          type.isString() ? typeSearchable : typePredBasic,
          false,
          false,
          false,
          null,
          0,
          described.scale(),
          null,
          null,
          10);
    }
    return listing.result();
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public String getURL() {
    return connection.url();
  }

  @Override
  public String getUserName() throws SQLException {
    return connection.session().user();
  }

  @Override
  public boolean isReadOnly() {
    return connection.isReadOnly();
  }

  @Override
  public String getDatabaseProductVersion() {
    return Home.version();
  }

  @Override
  public int getDatabaseMajorVersion() {
    return getDriverMajorVersion();
  }

  @Override
  public int getDatabaseMinorVersion() {
    return getDriverMinorVersion();
  }

  @Override
  public String getDriverVersion() {
    return Home.version();
  }

  @Override
  public int getDriverMajorVersion() {
    return SluiceDriver.versionPart(0);
  }

  @Override
  public int getDriverMinorVersion() {
    return SluiceDriver.versionPart(1);
  }

  private Map<QualifiedName, TableDefinition> definitions(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    Inventory inventory = new Inventory(connection.session());
    return SqlErrors.translating(() -> inventory.definitions(catalog, schema, table));
  }

  private static void add(Listing listing, QualifiedName table, @Nullable Object... rest) {
    Stream<Object> name = Stream.of(table.catalog(), table.name().schema(), table.name().table());
    listing.add(Stream.concat(name, Arrays.stream(rest)).toArray());
  }
}
