package dev.sluice.sql.function;

import dev.sluice.runtime.expression.VectorFunction;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One way to call a function.
 *
 * @param required how many of the parameters a call must give
 * @param variadic whether the last parameter may repeat
 */
public record Form(
    VectorFunction function,
    List<Parameter> parameters,
    int required,
    boolean variadic,
    Result result) {
  /** Derives the type of a call. */
  public interface Result {
    /**
     * The type for arguments of some types, as they are after conversion.
     *
     * @param constants the value of an argument, if it is an integer literal
     */
    Type of(List<Type> arguments, IntFunction<OptionalLong> constants);
  }

  /** A function that gives NULL for a NULL argument, and else runs a body. */
  static Form of(String name, Type type, RowFunction.Body body, Parameter... parameters) {
    return stateful(name, type, () -> body, parameters);
  }

  /** A function with a new body for each batch. */
  static Form stateful(
      String name, Type type, Supplier<RowFunction.Body> bodies, Parameter... parameters) {
    return calling(new RowFunction(name, true, bodies), type, parameters);
  }

  static Form calling(VectorFunction function, Type type, Parameter... parameters) {
    return new Form(
        function, List.of(parameters), parameters.length, false, (types, constants) -> type);
  }

  Form returning(Result derived) {
    return new Form(function, parameters, required, variadic, derived);
  }

  Form typedAs(int argument) {
    return returning((types, constants) -> types.get(argument));
  }

  Form lastOptional() {
    return new Form(function, parameters, required - 1, variadic, result);
  }

  Form repeating() {
    return new Form(function, parameters, required, true, result);
  }

  public Parameter parameter(int index) {
    return parameters.get(Math.min(index, parameters.size() - 1));
  }

  /** The form of a call, for messages. */
  public String signature() {
    return IntStream.range(0, parameters.size())
        .mapToObj(i -> i < required ? parameter(i).name() : "[" + parameter(i) + "]")
        .collect(Collectors.joining(", ", function.name() + "(", variadic ? ", ...)" : ")"));
  }

  boolean fits(List<Optional<Type>> arguments, boolean coercing) {
    if (arguments.size() < required || (!variadic && arguments.size() > parameters.size())) {
      return false;
    }
    for (int i = 0; i < arguments.size(); i++) {
      Type type = arguments.get(i).orElse(null);
      if (type != null
          && !parameter(i).accepts(type)
          && !(coercing && parameter(i).coerces(type))) {
        return false;
      }
    }
    return true;
  }
}
