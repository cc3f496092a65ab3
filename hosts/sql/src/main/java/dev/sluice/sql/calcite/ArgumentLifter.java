package dev.sluice.sql.calcite;

import com.google.common.collect.Sets;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.function.Functions;
import dev.sluice.sql.logical.CommonType;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.parser.MatchOperator;
import dev.sluice.sql.parser.Places;
import dev.sluice.sql.shape.Argument;
import dev.sluice.sql.shape.Slots;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Takes values out of a parsed query, so that its plan serves others like it: every {@code ?}, and
 * the literals under operators that heed only their operands' types. Elsewhere a literal may decide
 * a type or name a column, so it stays.
 *
 * <p>Outside {@code WHERE} and {@code ON} equal literals share a slot, so that an expression
 * matches its twin in {@code GROUP BY} or {@code ORDER BY}.
 */
final class ArgumentLifter {
  private static final Set<SqlKind> LIFTING =
      Sets.union(
          SqlKind.BINARY_COMPARISON,
          Set.of(
              SqlKind.BETWEEN,
              SqlKind.LIKE,
              SqlKind.CAST,
              SqlKind.PLUS,
              SqlKind.MINUS,
              SqlKind.TIMES,
              SqlKind.DIVIDE,
              SqlKind.MOD,
              SqlKind.CASE));

  private static final Set<String> LIFTING_FUNCTIONS =
      Set.of("coalesce", "nvl", "ifnull", "if", "nullif", "greatest", "least", "mod");

  private final String sql;
  private final List<Argument> arguments;
  private final List<Integer> lineStarts;
  private final Map<Integer, Integer> byStart = new HashMap<>();
  private final Map<Term, Placeholder> constants = new HashMap<>();
  private final Map<Term, Integer> shared = new HashMap<>();
  private final int[] sources;
  private final BitSet takenLists = new BitSet();

  ArgumentLifter(String sql, List<Argument> arguments) {
    this.sql = sql;
    this.arguments = arguments;
    lineStarts = Places.lineStarts(sql);
    sources = new int[arguments.size()];
    Arrays.fill(sources, Slots.FIXED);
    for (int i = 0; i < arguments.size(); i++) {
      byStart.put(arguments.get(i).start(), i);
    }
  }

  Slots slots() {
    return new Slots(Arrays.stream(sources).boxed().toList());
  }

  /** Whether each list of the shape was an IN test's, and not PIVOT's, for one. */
  boolean tookAllLists() {
    return IntStream.range(0, arguments.size()).filter(this::isList).allMatch(takenLists::get);
  }

  SqlNode lift(SqlNode query) {
    return visit(query, false, false);
  }

  Optional<Term> plainValue(SqlNode node) {
    if (node instanceof SqlCall call && call.getOperator() instanceof Placeholder placeholder) {
      return Optional.of(placeholder.term());
    } else if (SqlUtil.isNullLiteral(node, false)) {
      return Optional.of(new Term.Literal(Type.STRING, null));
    } else if (node instanceof SqlLiteral literal && literal.getValue() instanceof Boolean truth) {
      return Optional.of(new Term.Literal(Type.BOOLEAN, truth));
    }
    int index = argumentAt(node);
    return index < 0 ? Optional.empty() : Optional.of(literal(index));
  }

  private SqlNode visit(SqlNode node, boolean inCondition, boolean liftable) {
    if (node instanceof SqlLiteral || node instanceof SqlDynamicParam) {
      int index = argumentAt(node);
      return index < 0 || isList(index) ? node : value(node, index, inCondition, liftable);
    } else if (node instanceof SqlNodeList list) {
      for (int i = 0; i < list.size(); i++) {
        list.set(i, visit(list.get(i), inCondition, liftable));
      }
    } else if (node instanceof SqlCall call) {
      return visitCall(call, inCondition);
    }
    return node;
  }

  private SqlNode visitCall(SqlCall call, boolean inCondition) {
    if (call.isA(Set.of(SqlKind.IN, SqlKind.NOT_IN))
        && call.operand(1) instanceof SqlNodeList list) {
      int index = listAt(list);
      if (index >= 0 && call.operand(0).getKind() != SqlKind.ROW) {
        SqlParserPos at = call.getParserPosition();
        takenLists.set(index);
        SqlNode values = slot(index, inCondition, at);
        SqlNode in =
            Operators.IN_LIST.createCall(at, visit(call.operand(0), inCondition, false), values);
        return call.getKind() == SqlKind.IN ? in : SqlStdOperatorTable.NOT.createCall(at, in);
      }
    }
    boolean lifts = lifts(call);
    @Nullable SqlNode[] operands = call.getOperandList().toArray(new SqlNode[0]);
    for (int i = 0; i < operands.length; i++) {
      SqlNode operand = operands[i];
      if (operand != null) {
        boolean condition = isConditionOf(call, operand, inCondition);
        operands[i] =
            call instanceof SqlOrderBy && operand instanceof SqlDynamicParam
                ? rowCount(operand)
                : visit(operand, condition, lifts);
      }
    }
    return Arrays.asList(operands).equals(call.getOperandList())
        ? call
        : call.getOperator()
            .createCall(call.getFunctionQuantifier(), call.getParserPosition(), operands);
  }

  /** Of Sluice's own functions, only {@code round} takes its type from a value. */
  private static boolean lifts(SqlCall call) {
    String name = call.getOperator().getName().toLowerCase(Locale.ROOT);
    return call.isA(LIFTING)
        || call.getOperator() instanceof MatchOperator
        || LIFTING_FUNCTIONS.contains(name)
        || (!Functions.forms(name).isEmpty() && !name.equals("round"));
  }

  private static boolean isConditionOf(SqlCall call, SqlNode operand, boolean inCondition) {
    if (call instanceof SqlSelect select) {
      return operand.equals(select.getWhere());
    }
    return call instanceof SqlJoin join
        ? operand.equals(join.getCondition())
        : inCondition && !call.isA(SqlKind.QUERY);
  }

  private SqlNode value(SqlNode node, int index, boolean inCondition, boolean liftable) {
    Argument argument = arguments.get(index);
    SqlParserPos at = node.getParserPosition();
    if (argument.value() == null) {
      return SqlLiteral.createNull(at);
    } else if (argument.marker() || (liftable && inCondition)) {
      return slot(index, true, at);
    } else if (liftable && sql.charAt(argument.start()) != '-') {
      // Whether a shape takes a minus into a number depends on what precedes it, which twins need
      // not share.
      return slot(index, false, at);
    }
    return CommonType.isTemporal(argument.type()) ? constant(index, at) : node;
  }

  private SqlNode rowCount(SqlNode marker) {
    if (arguments.get(argumentAt(marker)).value() instanceof Long count && count >= 0) {
      return SqlLiteral.createExactNumeric(count.toString(), marker.getParserPosition());
    }
    throw SluiceException.userError(
        "A parameter of LIMIT or OFFSET is not a count. Set it to a whole number of 0 or more.");
  }

  private SqlNode slot(int index, boolean alone, SqlParserPos at) {
    int source = alone ? index : shared.computeIfAbsent(literal(index), value -> index);
    sources[index] = source;
    return new Placeholder("slot" + source, new Term.Slot(source, arguments.get(index).type()))
        .createCall(at);
  }

  private SqlNode constant(int index, SqlParserPos at) {
    String name = "constant" + constants.size();
    return constants
        .computeIfAbsent(literal(index), value -> new Placeholder(name, value))
        .createCall(at);
  }

  private Term literal(int index) {
    return new Term.Literal(arguments.get(index).type(), arguments.get(index).value());
  }

  private int listAt(SqlNodeList list) {
    SqlParserPos first = list.get(0).getParserPosition();
    int index = byStart.getOrDefault(offset(first.getLineNum(), first.getColumnNum()), -1);
    return index >= 0 && isList(index) ? index : -1;
  }

  /** The argument whose text is exactly the node's, or -1. */
  private int argumentAt(SqlNode node) {
    SqlParserPos at = node.getParserPosition();
    int index = byStart.getOrDefault(offset(at.getLineNum(), at.getColumnNum()), -1);
    boolean isValue =
        node instanceof SqlDynamicParam
            || node instanceof SqlNumericLiteral
            || node instanceof SqlCharStringLiteral
            || node instanceof SqlUnknownLiteral;
    return isValue
            && index >= 0
            && arguments.get(index).end() == offset(at.getEndLineNum(), at.getEndColumnNum()) + 1
        ? index
        : -1;
  }

  private boolean isList(int index) {
    return arguments.get(index).type().kind() == Type.Kind.ARRAY;
  }

  private int offset(int line, int column) {
    return line < 1 ? -1 : lineStarts.get(line - 1) + column - 1;
  }
}
