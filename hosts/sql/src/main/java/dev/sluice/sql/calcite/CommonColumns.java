package dev.sluice.sql.calcite;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the bare name of a column that {@code USING} or {@code NATURAL} merges. Calcite finds it
 * ambiguous in {@code WHERE}, and elsewhere merges only two tables' columns.
 */
final class CommonColumns extends SqlShuttle {
  private final SqlValidatorImpl validator;
  private final SqlJoin from;

  private CommonColumns(SqlValidatorImpl validator, SqlJoin from) {
    this.validator = validator;
    this.from = from;
  }

  static void resolve(SqlSelect select, SqlValidatorImpl validator) {
    if (!(select.getFrom() instanceof SqlJoin join) || !hasCommonColumns(join)) {
      return;
    }
    CommonColumns columns = new CommonColumns(validator, join);
    SqlNodeList items = select.getSelectList();
    Set<String> labels = new HashSet<>();
    for (int i = 0; i < items.size(); i++) {
      SqlNode item = items.get(i);
      String label = SqlValidatorUtil.alias(item, i);
      labels.add(label);
      SqlNode resolved = columns.in(SqlUtil.stripAs(item));
      if (!resolved.equals(SqlUtil.stripAs(item))) {
        items.set(i, SqlValidatorUtil.addAlias(resolved, label));
      }
    }
    select.setWhere(select.getWhere() == null ? null : columns.in(select.getWhere()));
    select.setHaving(select.getHaving() == null ? null : columns.in(select.getHaving()));
    select.setGroupBy(
        select.getGroup() == null ? null : (SqlNodeList) columns.in(select.getGroup()));
    if (select.getOrderList() != null) {
      select
          .getOrderList()
          .replaceAll(key -> labels.contains(bareKey(key).toString()) ? key : columns.in(key));
    }
  }

  /**
   * Spells out the conditions of a validated query's joins on columns that were merged before,
   * where Calcite would compare with the first table's column alone.
   */
  static void spellOut(@Nullable SqlNode from, SqlValidatorImpl validator) {
    if (!(from instanceof SqlJoin join) || !hasCommonColumns(join.getLeft())) {
      return;
    }
    CommonColumns columns = new CommonColumns(validator, join);
    List<SqlNode> equalities = new ArrayList<>();
    SqlParserPos at = join.getParserPosition();
    for (String name : Objects.requireNonNullElse(validator.usingNames(join), List.<String>of())) {
      SqlIdentifier id = new SqlIdentifier(name, at);
      equalities.add(
          SqlStdOperatorTable.EQUALS.createCall(
              at,
              columns.column(join.getLeft(), id).orElse(id),
              columns.column(join.getRight(), id).orElse(id)));
    }
    spellOut(join.getLeft(), validator);
    if (!equalities.isEmpty()) {
      SqlValidatorScope scope = validator.getJoinScope(join);
      SqlNode condition =
          validator.expand(SqlUtil.createCall(SqlStdOperatorTable.AND, at, equalities), scope);
      validator.deriveType(scope, condition);
      join.setOperand(1, SqlLiteral.createBoolean(false, at));
      join.setOperand(4, JoinConditionType.ON.symbol(at));
      join.setOperand(5, condition);
    }
  }

  @Override
  public SqlNode visit(SqlIdentifier id) {
    return id.isSimple() && merges(from, id.getSimple()) ? column(from, id).orElse(id) : id;
  }

  @Override
  public @Nullable SqlNode visit(SqlCall call) {
    return call.isA(SqlKind.QUERY) ? call : super.visit(call);
  }

  private SqlNode in(SqlNode node) {
    return requireNonNull(node.accept(this));
  }

  private static SqlNode bareKey(SqlNode key) {
    return key.isA(Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))
        ? bareKey(((SqlCall) key).operand(0))
        : key;
  }

  private static boolean hasCommonColumns(SqlNode node) {
    return node instanceof SqlJoin join
        && (join.isNatural()
            || join.getConditionType() == JoinConditionType.USING
            || hasCommonColumns(join.getLeft()));
  }

  private boolean merges(SqlNode node, String name) {
    return node instanceof SqlJoin join
        && (mergesItself(join, name) || merges(join.getLeft(), name));
  }

  private boolean mergesItself(SqlJoin join, String name) {
    List<String> names = validator.usingNames(join);
    return names != null && names.stream().anyMatch(name::equalsIgnoreCase);
  }

  /** The value of a name in a part of FROM, unless it has none or several. */
  private Optional<SqlNode> column(SqlNode node, SqlIdentifier id) {
    if (!(node instanceof SqlJoin join)) {
      String table = SqlValidatorUtil.alias(node);
      boolean found =
          requireNonNull(validator.getNamespace(node))
                  .getRowType()
                  .getField(id.getSimple(), false, false)
              != null;
      return found && table != null
          ? Optional.of(new SqlIdentifier(List.of(table, id.getSimple()), id.getParserPosition()))
          : Optional.empty();
    }
    Optional<SqlNode> left = column(join.getLeft(), id);
    Optional<SqlNode> right = column(join.getRight(), id);
    if (left.isEmpty() || right.isEmpty()) {
      return left.or(() -> right);
    } else if (!mergesItself(join, id.getSimple())) {
      return Optional.of(id);
    }
    return switch (join.getJoinType()) {
      case RIGHT -> right;
      case FULL ->
          Optional.of(
              SqlStdOperatorTable.COALESCE.createCall(
                  id.getParserPosition(), left.get(), right.get()));
      default -> left;
    };
  }
}
