package dev.sluice.sql.parser;

import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.InferTypes;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeFamily;

/** The text search operators. They bind as tightly as a comparison, and take any operand types. */
public final class MatchOperator extends SqlBinaryOperator {
  public static final MatchOperator ANY = new MatchOperator("MATCH_ANY");
  public static final MatchOperator ALL = new MatchOperator("MATCH_ALL");
  public static final MatchOperator PHRASE = new MatchOperator("MATCH_PHRASE");

  private MatchOperator(String name) {
    super(
        name,
        SqlKind.OTHER,
        30,
        true,
        ReturnTypes.BOOLEAN_NULLABLE,
        InferTypes.FIRST_KNOWN,
        OperandTypes.family(SqlTypeFamily.ANY, SqlTypeFamily.ANY));
  }
}
