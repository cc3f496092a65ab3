package dev.sluice.sql.calcite;

import dev.sluice.sql.logical.Term;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/**
 * A value that Calcite knows only by its type. It can neither fold it by its own rules nor build a
 * plan that suits this value alone. Placeholders of one name are equal.
 */
public final class Placeholder extends SqlFunction {
  private final Term term;

  Placeholder(String name, Term term) {
    super(
        "$" + name,
        SqlKind.OTHER_FUNCTION,
        call ->
            ((Types) call.getTypeFactory()).toCalcite(term.type(), term instanceof Term.Subquery),
        null,
        OperandTypes.NILADIC,
        SqlFunctionCategory.SYSTEM);
    this.term = term;
  }

  public Term term() {
    return term;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    return validateOperands(validator, scope, call);
  }

  @Override
  public boolean isDynamicFunction() {
    return true;
  }
}
