package dev.sluice.sql.calcite;

import dev.sluice.spi.type.Type;
import dev.sluice.sql.function.Form;
import dev.sluice.sql.function.Functions;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Lets Calcite check and type the calls of one of the {@link Functions}. */
public final class BuiltinOperator extends SqlFunction {
  BuiltinOperator(String name) {
    super(
        name.toUpperCase(Locale.ROOT),
        SqlKind.OTHER_FUNCTION,
        null,
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.SYSTEM);
  }

  /** The form of a function that takes arguments of some types. */
  public static Optional<Form> find(String name, List<RelDataType> arguments) {
    return Functions.find(
        name,
        arguments.stream()
            .map(
                type ->
                    Optional.of(type)
                        .filter(known -> !SqlTypeUtil.isNull(known))
                        .map(BuiltinOperator::argumentType))
            .toList());
  }

  @Override
  public boolean checkOperandTypes(SqlCallBinding call, boolean throwOnFailure) {
    boolean fits = find(getName(), call.collectOperandTypes()).isPresent();
    if (!fits && throwOnFailure) {
      throw call.newValidationSignatureError();
    }
    return fits;
  }

  @Override
  public String getAllowedSignatures(String name) {
    return Functions.forms(name).stream().map(Form::signature).collect(Collectors.joining(", "));
  }

  @Override
  public RelDataType inferReturnType(SqlOperatorBinding call) {
    Form form = find(getName(), call.collectOperandTypes()).orElseThrow();
    List<Type> converted =
        IntStream.range(0, call.getOperandCount())
            .mapToObj(i -> form.parameter(i).target(Types.toSluice(call.getOperandType(i))))
            .toList();
    Type result = form.result().of(converted, index -> integerLiteral(call, index));
    return ((Types) call.getTypeFactory()).toCalcite(result, true);
  }

  private static Type argumentType(RelDataType type) {
    return SqlTypeUtil.isInterval(type) ? Type.unsupported("INTERVAL") : Types.toSluice(type);
  }

  private static OptionalLong integerLiteral(SqlOperatorBinding call, int index) {
    boolean known =
        call.isOperandLiteral(index, false) && SqlTypeUtil.isIntType(call.getOperandType(index));
    Long value = known ? call.getOperandLiteralValue(index, Long.class) : null;
    return value == null ? OptionalLong.empty() : OptionalLong.of(value);
  }
}
