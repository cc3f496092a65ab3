package dev.sluice.spark.function;

import dev.sluice.runtime.filter.RowFilter;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spark.value.SparkValues;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** {@code match_any(text, words [, parser])} and its kin. */
public record MatchFunction(String name, Match.Mode mode) implements UnboundFunction {
  public static final List<MatchFunction> ALL =
      List.of(
          new MatchFunction("match", Match.Mode.ANY),
          new MatchFunction("match_any", Match.Mode.ANY),
          new MatchFunction("match_all", Match.Mode.ALL),
          new MatchFunction("match_phrase", Match.Mode.PHRASE));

  /** The name by which a pushed call is known. */
  public String canonicalName() {
    return "dev.sluice." + name;
  }

  @Override
  public String description() {
    return name + "(text, words [, parser]): whether a text holds some words";
  }

  @Override
  public BoundFunction bind(StructType arguments) {
    if (arguments.size() != 2 && arguments.size() != 3) {
      throw new UnsupportedOperationException("Call it as " + description());
    }
    return new Bound(this, arguments.size());
  }

  /** A call that Spark evaluates itself, because it could not hand it to a scan. */
  private static final class Bound implements ScalarFunction<Boolean> {
    private static final long serialVersionUID = 1;
    private static final Column TEXT = new Column("text", Type.STRING);

    private final MatchFunction function;
    private final int arity;

    Bound(MatchFunction function, int arity) {
      this.function = function;
      this.arity = arity;
    }

    @Override
    public String name() {
      return function.name();
    }

    @Override
    public String canonicalName() {
      return function.canonicalName();
    }

    @Override
    public DataType[] inputTypes() {
      return Collections.nCopies(arity, DataTypes.StringType).toArray(DataType[]::new);
    }

    @Override
    public DataType resultType() {
      return DataTypes.BooleanType;
    }

    @Override
    public @Nullable Boolean produceResult(InternalRow arguments) {
      if (arity == 2) {
        throw SluiceException.userError(
            name()
                + " cannot tell which parser to use: Spark evaluates this call apart from the scan that knows the column's index."
                + " Name the parser, as in "
                + name()
                + "(text, 'some words', 'unicode').");
      }
      if (arguments.anyNull()) {
        return null;
      }
      Match match =
          new Match(
              TEXT,
              function.mode(),
              Tokenizer.named(arguments.getString(2)),
              arguments.getString(1));
      VectorBuilder text = VectorBuilder.of(Type.STRING, 1);
      SparkValues.append(text, Type.STRING, arguments, 0);
      return RowFilter.of(match, List.of(TEXT))
              .apply(Rows.of(new LoadedBatch(1, List.of(text.build()))))
              .count()
          == 1;
    }
  }
}
