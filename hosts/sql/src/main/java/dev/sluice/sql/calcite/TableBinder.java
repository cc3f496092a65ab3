package dev.sluice.sql.calcite;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.scan.Sample;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import dev.sluice.sql.logical.Node;
import dev.sluice.sql.logical.Plan;
import dev.sluice.sql.logical.Ref;
import dev.sluice.sql.parser.QueryNodes;
import dev.sluice.sql.plan.CatalogTable;
import dev.sluice.sql.plan.PlanContext;
import dev.sluice.sql.plan.QueryPlanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlHint;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlTableRef;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the tables that a query names, and gives Calcite a schema of those alone. Each mention
 * gets its own entry, since it may have its own sample.
 */
final class TableBinder extends SqlShuttle {
  private final PlanContext context;
  private final CalciteSchema root = CalciteSchema.createRootSchema(false, false);
  private final List<Plan.Source> sources = new ArrayList<>();
  private final CommonTables commonTables = new CommonTables();
  private final Set<List<String>> qualifiers = new HashSet<>();
  private int mentions;

  TableBinder(PlanContext context) {
    this.context = context;
    root.add("bitmap", types -> ((Types) types).toCalcite(Type.BITMAP, true));
  }

  CalciteSchema schema() {
    return root;
  }

  List<Plan.Source> sources() {
    return List.copyOf(sources);
  }

  SqlNode bind(SqlNode query) {
    return requireNonNull(query.accept(this));
  }

  @Override
  public @Nullable SqlNode visit(SqlCall call) {
    if (call instanceof SqlWith with) {
      return visitWith(with);
    } else if (call instanceof SqlOrderBy order && order.query instanceof SqlWith with) {
      // The keys may have subqueries that read the common tables.
      SqlNode body =
          new SqlOrderBy(
              order.getParserPosition(), with.body, order.orderList, order.offset, order.fetch);
      with.body = body;
      return visitWith(with);
    } else if (call.getKind() == SqlKind.EXPLICIT_TABLE) {
      call.setOperand(0, from(call.operand(0), false));
    } else if (call instanceof SqlSelect select && select.getFrom() != null) {
      boolean withRowId = select.getSelectList().stream().anyMatch(TableBinder::isRowId);
      select.setFrom(from(requireNonNull(select.getFrom()), withRowId));
    }
    return super.visit(call);
  }

  /** Drops the catalog and schema from a column's name, since Calcite has the table elsewhere. */
  @Override
  public SqlNode visit(SqlIdentifier id) {
    List<String> name = nameOf(id);
    for (int parts = 2; parts <= 3 && parts < name.size(); parts++) {
      if (qualifiers.contains(name.subList(0, parts))) {
        return id.getComponent(parts - 1, name.size());
      }
    }
    return id;
  }

  private SqlNode visitWith(SqlWith with) {
    for (SqlNode node : with.withList) {
      SqlWithItem item = (SqlWithItem) node;
      if (item.recursive.booleanValue()) {
        throw new SluiceException(
            SluiceException.Kind.UNSUPPORTED,
            "WITH RECURSIVE is not supported. Write the levels out, or use numbers().");
      }
      commonTables.define(nameOf(item.name).get(0), () -> item.query = bind(item.query));
    }
    with.body = bind(with.body);
    with.withList.forEach(item -> commonTables.dropLast());
    return with;
  }

  private SqlNode from(SqlNode node, boolean withRowId) {
    if (node instanceof SqlIdentifier name) {
      return table(name, null, withRowId);
    } else if (node instanceof SqlTableRef hinted) {
      return table(hinted.tableName, sampling(hinted), withRowId);
    } else if (node instanceof SqlJoin join) {
      join.setLeft(from(join.getLeft(), false));
      join.setRight(from(join.getRight(), false));
    } else if (node.getKind() == SqlKind.COLLECTION_TABLE) {
      return numbers(((SqlCall) node).operand(0));
    } else if (node.isA(Set.of(SqlKind.AS, SqlKind.LATERAL, SqlKind.PIVOT, SqlKind.UNPIVOT))) {
      SqlCall call = (SqlCall) node;
      call.setOperand(0, from(call.operand(0), withRowId));
    }
    return node;
  }

  private SqlNode table(SqlIdentifier id, Node.@Nullable Sampling sampling, boolean withRowId) {
    List<String> name = nameOf(id);
    if (id.isSimple() && commonTables.mention(name.get(0))) {
      if (sampling != null) {
        throw SluiceException.userError(
            "TABLESAMPLE applies only to a stored table, and "
                + id
                + " is a query. Move it inside.");
      }
      return id;
    }
    CatalogTable found = context.table(name);
    TableDefinition definition = found.table().definition();
    List<Column> stored = new ArrayList<>(definition.columns());
    List<Column> shown = new ArrayList<>(stored);
    if (withRowId) {
      Column rowId = found.table().rowId();
      stored.add(rowId);
      shown.add(new Column(QueryPlanner.ROW_ID, rowId.type()));
    }
    int index = sources.size();
    sources.add(new Plan.Source(name, definition));
    Function<List<Ref>, Node> reader =
        refs -> {
          Map<Ref, Column> columns = new HashMap<>();
          IntStream.range(0, refs.size()).forEach(i -> columns.put(refs.get(i), stored.get(i)));
          return new Node.Scan(index, columns, refs, List.of(), sampling);
        };
    List<String> path =
        List.of(found.catalog(), definition.name().schema(), name.get(name.size() - 1));
    qualifiers.addAll(List.of(path, path.subList(1, 3)));
    return register(path, new SourceTable(shown, reader, definition::tokenizer), id);
  }

  private SqlNode numbers(SqlCall call) {
    List<String> arguments =
        call.getOperandList().stream()
            .map(
                operand ->
                    operand instanceof SqlLiteral literal ? String.valueOf(literal.toValue()) : "")
            .toList();
    boolean named = arguments.size() == 2 && arguments.get(0).equalsIgnoreCase("number");
    Optional<Object> count =
        call.getOperator().getName().equalsIgnoreCase("numbers") && (named || arguments.size() == 1)
            ? ValueText.parse(Type.BIGINT, arguments.get(arguments.size() - 1))
            : Optional.empty();
    if (!(count.orElse(null) instanceof Long rows) || rows < 0) {
      throw SluiceException.userError(
          "Cannot read from "
              + call.getOperator().getName()
              + "("
              + String.join(", ", arguments)
              + "). The only table function is numbers(\"number\"=\"N\"), for a whole N of 0 or more.");
    }
    List<Column> columns = List.of(new Column("number", Type.BIGINT, false));
    return register(
        List.of("numbers"),
        new SourceTable(columns, refs -> new Node.Numbers(refs, rows), column -> Tokenizer.UNICODE),
        call);
  }

  private SqlNode register(List<String> path, SourceTable table, SqlNode at) {
    List<String> names = new ArrayList<>(List.of("$" + mentions++));
    names.addAll(path);
    CalciteSchema schema = root;
    for (String name : names.subList(0, names.size() - 1)) {
      schema = schema.add(name, new AbstractSchema());
    }
    schema.add(names.get(names.size() - 1), table);
    return new SqlIdentifier(names, at.getParserPosition());
  }

  private static Node.@Nullable Sampling sampling(SqlTableRef table) {
    for (SqlNode node : table.hints) {
      if (node instanceof SqlHint hint && hint.getName().equals(QueryNodes.SAMPLE_HINT)) {
        List<String> options = hint.getOptionList();
        OptionalLong seed =
            options.size() > 2
                ? OptionalLong.of(Long.parseLong(options.get(2)))
                : OptionalLong.empty();
        return new Node.Sampling(
            Sample.Unit.valueOf(options.get(0)), Double.parseDouble(options.get(1)), seed);
      }
    }
    return null;
  }

  private static List<String> nameOf(SqlIdentifier id) {
    return id.names.stream().map(part -> part.toLowerCase(Locale.ROOT)).toList();
  }

  private static boolean isRowId(SqlNode item) {
    return item instanceof SqlIdentifier id
        && id.names.get(id.names.size() - 1).equals(QueryPlanner.ROW_ID);
  }
}
