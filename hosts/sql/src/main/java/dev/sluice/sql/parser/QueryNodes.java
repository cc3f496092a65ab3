package dev.sluice.sql.parser;

import dev.sluice.spi.SluiceException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlHint;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlTableRef;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Expresses Sluice's own syntax in Calcite's nodes. The generated grammar calls this. */
public final class QueryNodes {
  /** The table hint that stands for TABLESAMPLE. Its options are unit, amount and perhaps seed. */
  public static final String SAMPLE_HINT = "sample";

  private QueryNodes() {}

  /** Turns each argument {@code "key" = "value"} into two string literals. */
  public static List<SqlNode> flattenPairs(List<SqlNode> arguments) {
    List<SqlNode> flat = new ArrayList<>();
    for (SqlNode argument : arguments) {
      if (argument.getKind() == SqlKind.EQUALS) {
        ((SqlCall) argument).getOperandList().forEach(side -> flat.add(asText(side)));
      } else {
        flat.add(argument);
      }
    }
    return flat;
  }

  /** Puts the sample hint on a table, which may have an alias. */
  public static SqlNode sample(
      SqlNode table,
      String unit,
      SqlNumericLiteral amount,
      @Nullable SqlNumericLiteral seed,
      SqlParserPos position) {
    if (table.getKind() == SqlKind.AS) {
      SqlCall aliased = (SqlCall) table;
      aliased.setOperand(0, sample(aliased.operand(0), unit, amount, seed, position));
      return aliased;
    }
    if (!(table instanceof SqlIdentifier name)) {
      throw SluiceException.userError(
          "TABLESAMPLE applies once, and only to a table. Move it next to a table's name.");
    }
    BigDecimal size = amount.getValueAs(BigDecimal.class);
    if (unit.equals("ROWS") ? !isLong(amount) : size.compareTo(BigDecimal.valueOf(100)) > 0) {
      throw SluiceException.userError(
          "TABLESAMPLE cannot take "
              + size
              + " "
              + unit
              + ". Give a percentage from 0 to 100, or a whole number of rows.");
    }
    SqlNodeList options = new SqlNodeList(position);
    options.add(SqlLiteral.createCharString(unit, position));
    options.add(asText(amount));
    if (seed != null) {
      if (!isLong(seed)) {
        throw SluiceException.userError(
            "REPEATABLE cannot take " + seed + ". Give a whole number that fits a BIGINT.");
      }
      options.add(asText(seed));
    }
    SqlIdentifier hintName = new SqlIdentifier(SAMPLE_HINT, position);
    SqlHint hint = new SqlHint(position, hintName, options, SqlHint.HintOptionFormat.LITERAL_LIST);
    return new SqlTableRef(name.getParserPosition(), name, SqlNodeList.of(hint));
  }

  private static boolean isLong(SqlNumericLiteral number) {
    return number.isExact()
        && number.isInteger()
        && number.getValueAs(BigDecimal.class).toBigInteger().bitLength() < Long.SIZE;
  }

  private static SqlNode asText(SqlNode node) {
    if (node instanceof SqlIdentifier name && name.isSimple()) {
      return SqlLiteral.createCharString(name.getSimple(), node.getParserPosition());
    } else if (node instanceof SqlNumericLiteral number) {
      String text = number.getValueAs(BigDecimal.class).toString();
      return SqlLiteral.createCharString(text, node.getParserPosition());
    }
    return node;
  }
}
