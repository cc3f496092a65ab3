package dev.sluice.sql.translate;

import com.google.common.collect.Lists;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.bridge.BridgedFunction;
import dev.sluice.sql.bridge.CalciteProgram;
import dev.sluice.sql.bridge.CalciteValues;
import dev.sluice.sql.bridge.RowsInput;
import dev.sluice.sql.calcite.BuiltinOperator;
import dev.sluice.sql.calcite.Operators;
import dev.sluice.sql.calcite.Types;
import dev.sluice.sql.function.Form;
import dev.sluice.sql.function.Functions;
import dev.sluice.sql.logical.Op;
import dev.sluice.sql.logical.Term;
import dev.sluice.sql.logical.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Translates a function call: to one of Sluice's own where that fits, and else over the bridge. */
final class Calls {
  private final Expressions expressions;

  Calls(Expressions expressions) {
    this.expressions = expressions;
  }

  /** A call of one of the {@link Functions} that is known to fit. */
  static Term own(String name, Type type, Term... arguments) {
    List<Term> terms = List.of(arguments);
    return apply(
        Functions.find(name, terms.stream().map(term -> Optional.of(term.type())).toList())
            .orElseThrow(),
        terms,
        type);
  }

  static Term field(Term struct, int index) {
    return new Term.Call(
        Op.FIELD,
        List.of(struct, new Term.Literal(Type.INT, (long) index)),
        struct.type().child(index));
  }

  Term translate(RexCall call) {
    Type type = Types.toSluice(call.getType());
    List<RexNode> operands = call.getOperands();
    if (call.getOperator().equals(Operators.NAMED_STRUCT)) {
      return construct(
          IntStream.range(0, operands.size() / 2).mapToObj(i -> operands.get(2 * i + 1)).toList(),
          type);
    }
    return switch (call.getKind()) {
      case PLUS, MINUS -> timeArithmetic(call, type);
      case LIKE -> like(call, type);
      case TRIM -> own(trimName(term(call, 0)), type, term(call, 2), term(call, 1));
      case EXTRACT ->
          SqlTypeUtil.isInterval(operands.get(1).getType())
              ? bridged(call, type)
              : own("extract", type, term(call, 0), term(call, 1));
      case FLOOR, CEIL -> operands.size() == 2 ? roundTime(call, type) : byName(call, type);
      case ITEM -> item(term(call, 0), term(call, 1), type);
      case ROW, ARRAY_VALUE_CONSTRUCTOR, MAP_VALUE_CONSTRUCTOR -> construct(operands, type);
      default ->
          Set.of("CURRENT_DATE", "CURRENT_TIMESTAMP", "LOCALTIMESTAMP", "NOW")
                  .contains(call.getOperator().getName())
              ? Terms.convert(Term.Slot.NOW, type)
              : byName(call, type);
    };
  }

  private Term term(RexCall call, int operand) {
    return expressions.translate(call.getOperands().get(operand));
  }

  private Term like(RexCall call, Type type) {
    List<Term> texts =
        Terms.map(
            expressions.translate(call.getOperands()), term -> Terms.convert(term, Type.STRING));
    if (!call.getOperator().getName().equals("LIKE")) {
      texts = Terms.map(texts, text -> own("lower", Type.STRING, text));
    }
    return new Term.Call(Op.LIKE, texts, type);
  }

  private Term byName(RexCall call, Type type) {
    List<RelDataType> types = RexUtil.types(call.getOperands());
    boolean ofBytes =
        !(call.getOperator() instanceof BuiltinOperator)
            && types.stream().anyMatch(SqlTypeUtil::isBinary);
    if (!ofBytes && call.getOperator().getName().equals("SUBSTRING")) {
      // Calcite lets any number be a position, and its own code would count UTF-16 units.
      types =
          Lists.transform(
              types,
              given ->
                  SqlTypeUtil.isNumeric(given)
                      ? expressions.cluster().getTypeFactory().createSqlType(SqlTypeName.BIGINT)
                      : given);
    }
    return BuiltinOperator.find(call.getOperator().getName(), types)
        .filter(form -> !ofBytes)
        .map(form -> apply(form, expressions.translate(call.getOperands()), type))
        .orElseGet(() -> bridged(call, type));
  }

  private static Term apply(Form form, List<Term> arguments, Type type) {
    List<Term> converted = new ArrayList<>();
    for (Term argument : arguments) {
      converted.add(
          Terms.convert(argument, form.parameter(converted.size()).target(argument.type())));
    }
    return new Term.Apply(form.function(), converted, type);
  }

  private Term timeArithmetic(RexCall call, Type type) {
    boolean intervalFirst = SqlTypeUtil.isInterval(call.getOperands().get(0).getType());
    Term time = term(call, intervalFirst ? 1 : 0);
    Term other = term(call, intervalFirst ? 0 : 1);
    if (SqlTypeUtil.isInterval(call.getType())) {
      return own("$time_diff", type, unitOf(call.getType()), other, time);
    }
    Term unit = unitOf(call.getOperands().get(intervalFirst ? 0 : 1).getType());
    Term amount =
        call.isA(SqlKind.PLUS) ? other : new Term.Call(Op.NEGATE, List.of(other), Type.BIGINT);
    return own("$time_add", type, unit, amount, time);
  }

  static Term unitOf(RelDataType interval) {
    return Terms.text(
        SqlTypeName.YEAR_INTERVAL_TYPES.contains(interval.getSqlTypeName())
            ? "MONTH"
            : "MICROSECOND");
  }

  private Term roundTime(RexCall call, Type type) {
    Term time = term(call, 0);
    Term floor = own("date_trunc", type, term(call, 1), time);
    if (call.isA(SqlKind.FLOOR)) {
      return floor;
    }
    Term next = own("$time_add", type, term(call, 1), new Term.Literal(Type.BIGINT, 1L), floor);
    return new Term.Call(Op.CASE, List.of(Terms.test(Op.EQUAL, floor, time), floor, next), type);
  }

  private static String trimName(Term side) {
    return side.equals(Terms.text("LEADING"))
        ? "ltrim"
        : side.equals(Terms.text("TRAILING")) ? "rtrim" : "btrim";
  }

  private static Term item(Term collection, Term key, Type type) {
    Type container = collection.type();
    if (container.kind() == Type.Kind.STRUCT && key instanceof Term.Literal name) {
      int index =
          container.fields().stream()
              .map(Column::name)
              .toList()
              .indexOf(String.valueOf(name.value()));
      return field(collection, index);
    }
    boolean converts =
        container.kind() == Type.Kind.MAP
            && !(key.type().isInteger() && container.child(0).isInteger());
    return own(
        "element_at", type, collection, converts ? Terms.convert(key, container.child(0)) : key);
  }

  private Term construct(List<RexNode> operands, Type type) {
    List<Term> parts = new ArrayList<>();
    for (Term part : expressions.translate(operands)) {
      parts.add(Terms.convert(part, type.child(parts.size() % type.fields().size())));
    }
    return own("$construct", type, parts.toArray(Term[]::new));
  }

  /**
   * Literals stay in Calcite's code, which needs some to be there; other operands are columns. The
   * functions of arrays and maps only compare and move values, so those cross exactly.
   */
  private Term bridged(RexCall call, Type type) {
    String name = call.getOperator().getName().toLowerCase(Locale.ROOT);
    boolean opaque =
        name.startsWith("array") || name.startsWith("map") || name.equals("sort_array");
    RelDataTypeFactory types = expressions.cluster().getTypeFactory();
    List<Term> arguments = new ArrayList<>();
    List<RexNode> operands = new ArrayList<>();
    RelDataTypeFactory.Builder row = types.builder();
    for (RexNode operand : call.getOperands()) {
      if (operand instanceof RexLiteral literal && (!opaque || literal.isNull())) {
        operands.add(operand);
      } else if (SqlTypeUtil.isInterval(operand.getType())) {
        throw Relations.unsupported(name + " of a computed interval");
      } else {
        RelDataType nullable = types.enforceTypeWithNullability(operand.getType(), true);
        operands.add(new RexInputRef(arguments.size(), nullable));
        row.add("a" + arguments.size(), nullable);
        arguments.add(Terms.convert(expressions.translate(operand), Types.toSluice(nullable)));
      }
    }
    boolean movesTimes =
        !opaque
            && hasTimestamp(type)
            && call.getOperands().stream()
                .anyMatch(operand -> hasTimestamp(Types.toSluice(operand.getType())));
    if (movesTimes || SqlTypeUtil.isInterval(call.getType())) {
      throw Relations.unsupported(name + " of these types, which would lose microseconds,");
    }
    RelNode input = new RowsInput(expressions.cluster(), row.build(), 0);
    RexNode result = call.clone(types.enforceTypeWithNullability(call.getType(), true), operands);
    CalciteProgram program =
        new CalciteProgram(
            name,
            Relations.project(input, List.of(result)),
            List.of(type),
            opaque ? CalciteValues.OPAQUE : CalciteValues.NATURAL);
    boolean deterministic =
        call.getOperator().isDeterministic() && !call.getOperator().isDynamicFunction();
    return new Term.Apply(new BridgedFunction(program, deterministic), arguments, type);
  }

  private static boolean hasTimestamp(Type type) {
    return type.equals(Type.TIMESTAMP)
        || type.equals(Type.INSTANT)
        || type.fields().stream().anyMatch(field -> hasTimestamp(field.type()));
  }
}
