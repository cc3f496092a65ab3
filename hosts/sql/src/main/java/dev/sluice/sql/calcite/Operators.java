package dev.sluice.sql.calcite;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.function.Functions;
import dev.sluice.sql.parser.MatchOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlBasicAggFunction;
import org.apache.calcite.sql.fun.SqlCoalesceFunction;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlValidator;
import org.jspecify.annotations.Nullable;

/** The operators that a query may use: Sluice's own, the standard ones, then other dialects'. */
public final class Operators implements SqlOperatorTable {
  /** A value, and a {@link Placeholder} for a list. */
  public static final SqlOperator IN_LIST = test("$IN_LIST");

  /** An integer, and a bitmap. */
  public static final SqlOperator IN_BITMAP = test("$IN_BITMAP");

  static final SqlAggFunction BITMAP_UNION =
      SqlBasicAggFunction.create(
          "BITMAP_UNION",
          SqlKind.OTHER_FUNCTION,
          call -> ((Types) call.getTypeFactory()).toCalcite(Type.BITMAP, true),
          OperandTypes.ANY);

  /** Names and values in turns. */
  public static final SqlOperator NAMED_STRUCT =
      SqlBasicFunction.create("NAMED_STRUCT", Operators::structOf, OperandTypes.VARIADIC);

  private static final SqlOperator MEDIAN =
      SqlBasicAggFunction.create(
          "MEDIAN",
          SqlKind.OTHER_FUNCTION,
          ReturnTypes.DOUBLE.andThen(SqlTypeTransforms.FORCE_NULLABLE),
          OperandTypes.NUMERIC);

  /** Calcite would rewrite it to a CASE that computes each operand twice. */
  private static final SqlOperator COALESCE =
      new SqlCoalesceFunction() {
        @Override
        public SqlNode rewriteCall(SqlValidator validator, SqlCall call) {
          return call;
        }
      };

  private static final List<SqlOperator> OWN =
      List.of(
          IN_LIST,
          BITMAP_UNION,
          NAMED_STRUCT,
          MEDIAN,
          COALESCE,
          MatchOperator.ANY,
          MatchOperator.ALL,
          MatchOperator.PHRASE,
          ((SqlBasicAggFunction) SqlLibraryOperators.COUNTIF).withName("COUNT_IF"),
          SqlLibraryOperators.INFIX_CAST,
          SqlLibraryOperators.TRY_CAST,
          SqlLibraryOperators.SAFE_CAST,
          SqlLibraryOperators.ILIKE,
          SqlLibraryOperators.NOT_ILIKE,
          SqlBasicFunction.create("NOW", ReturnTypes.TIMESTAMP, OperandTypes.NILADIC)
              .withDynamic(true));

  /** The parser gives these a syntax of their own, which their standard operators check. */
  private static final Set<String> STANDARD =
      Set.of("trim", "position", "extract", "floor", "ceil", "substring", "overlay");

  /** Where dialects disagree about a name, the first one decides. */
  private static final List<SqlLibrary> DIALECTS =
      List.of(
          SqlLibrary.POSTGRESQL,
          SqlLibrary.SPARK,
          SqlLibrary.MYSQL,
          SqlLibrary.HIVE,
          SqlLibrary.BIG_QUERY,
          SqlLibrary.MSSQL);

  @Override
  public void lookupOperatorOverloads(
      SqlIdentifier id,
      @Nullable SqlFunctionCategory category,
      SqlSyntax syntax,
      List<SqlOperator> found,
      SqlNameMatcher matcher) {
    if (!id.isSimple()) {
      return;
    }
    String name = id.getSimple().toLowerCase(Locale.ROOT);
    if (syntax == SqlSyntax.FUNCTION
        && !STANDARD.contains(name)
        && !Functions.forms(name).isEmpty()) {
      found.add(new BuiltinOperator(name));
      return;
    }
    String own = name.equals("nvl") || name.equals("ifnull") ? "coalesce" : name;
    OWN.stream().filter(operator -> operator.getName().equalsIgnoreCase(own)).forEach(found::add);
    if (found.isEmpty()) {
      SqlStdOperatorTable.instance().lookupOperatorOverloads(id, category, syntax, found, matcher);
    }
    for (int i = 0; i < DIALECTS.size() && found.isEmpty(); i++) {
      SqlLibraryOperatorTableFactory.INSTANCE
          .getOperatorTable(DIALECTS.get(i))
          .lookupOperatorOverloads(id, category, syntax, found, matcher);
    }
  }

  @Override
  public List<SqlOperator> getOperatorList() {
    return OWN;
  }

  private static SqlOperator test(String name) {
    return SqlBasicFunction.create(name, ReturnTypes.BOOLEAN_FORCE_NULLABLE, OperandTypes.VARIADIC);
  }

  private static RelDataType structOf(SqlOperatorBinding call) {
    List<Column> fields = new ArrayList<>();
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (int i = 0; i < call.getOperandCount() || fields.isEmpty(); i += 2) {
      boolean named =
          i + 1 < call.getOperandCount()
              && call.isOperandLiteral(i, false)
              && SqlTypeUtil.isCharacter(call.getOperandType(i));
      String name = named ? call.getOperandLiteralValue(i, String.class) : null;
      if (name == null || !names.add(name)) {
        throw SluiceException.userError(
            "named_struct needs a different name in quotes before each value. Write named_struct('a', 1, 'b', 2).");
      }
      fields.add(new Column(name, Types.toSluice(call.getOperandType(i + 1))));
    }
    return ((Types) call.getTypeFactory()).toCalcite(Type.struct(fields), true);
  }
}
