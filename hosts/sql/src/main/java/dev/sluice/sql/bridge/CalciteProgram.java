package dev.sluice.sql.bridge;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import org.apache.calcite.DataContext;
import org.apache.calcite.DataContexts;
import org.apache.calcite.adapter.enumerable.EnumerableInterpretable;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.TimeFrames;
import org.apache.calcite.runtime.ArrayBindable;
import org.apache.calcite.runtime.Bindable;
import org.jspecify.annotations.Nullable;

/** One of Calcite's operators, compiled to run over batches. Safe for any thread. */
public final class CalciteProgram {
  private final String name;
  private final Bindable<?> code;
  private final List<Type> types;
  private final CalciteValues values;

  /**
   * Compiles an operator whose inputs are {@link RowsInput}s.
   *
   * @param name what plans and messages call it
   * @param types the types of its columns
   */
  public CalciteProgram(
      String name, EnumerableRel operator, List<Type> types, CalciteValues values) {
    this.name = name;
    this.types = types;
    this.values = values;
    try {
      code =
          EnumerableInterpretable.toBindable(
              new HashMap<>(), null, operator, EnumerableRel.Prefer.ARRAY);
    } catch (RuntimeException | AssertionError e) {
      throw new SluiceException(
          SluiceException.Kind.UNSUPPORTED,
          name
              + " is not supported in this form. Check the types of its arguments, or write it another way.",
          e);
    }
  }

  public String name() {
    return name;
  }

  public List<Type> types() {
    return types;
  }

  /**
   * Runs the operator to its end.
   *
   * @param progress called now and then, to throw if the run should stop
   */
  public LoadedBatch run(List<List<LoadedBatch>> inputs, Runnable progress) {
    Map<String, Object> variables = new HashMap<>();
    variables.put(DataContext.Variable.TIME_ZONE.camelName, TimeZone.getTimeZone(ZoneOffset.UTC));
    variables.put(DataContext.Variable.LOCALE.camelName, Locale.ENGLISH);
    variables.put(DataContext.Variable.TIME_FRAME_SET.camelName, TimeFrames.CORE);
    for (int i = 0; i < inputs.size(); i++) {
      variables.put(RowsInput.variable(i), Linq4j.asEnumerable(rowsOf(inputs.get(i), progress)));
    }
    List<VectorBuilder> columns = types.stream().map(type -> VectorBuilder.of(type, 16)).toList();
    int count = 0;
    try (Enumerator<?> rows = code.bind(DataContexts.of(variables)).enumerator()) {
      for (; rows.moveNext(); count++) {
        append(rows.current(), columns);
        progress.run();
      }
    } catch (SluiceException e) {
      throw e;
    } catch (RuntimeException | ExceptionInInitializerError e) {
      Throwable cause = Throwables.getRootCause(e);
      throw new SluiceException(
          SluiceException.Kind.USER_ERROR,
          name
              + " failed: "
              + Objects.requireNonNullElse(cause.getMessage(), cause.toString())
              + ". Check its arguments.",
          e);
    }
    return new LoadedBatch(count, columns.stream().map(VectorBuilder::build).toList());
  }

  /** Calcite's code holds a row of one column as the bare value. */
  private List<@Nullable Object> rowsOf(List<LoadedBatch> batches, Runnable progress) {
    List<@Nullable Object> rows = new ArrayList<>();
    for (LoadedBatch batch : batches) {
      progress.run();
      for (int row = 0; row < batch.rowCount(); row++) {
        @Nullable Object[] fields = new Object[batch.columns().size()];
        for (int i = 0; i < fields.length; i++) {
          fields[i] = values.toCalcite(batch.column(i).type(), batch.column(i).get(row));
        }
        rows.add(fields.length == 1 ? fields[0] : fields);
      }
    }
    return rows;
  }

  private void append(@Nullable Object row, List<VectorBuilder> columns) {
    for (int i = 0; i < types.size(); i++) {
      Object value = code instanceof ArrayBindable ? ((Object[]) requireNonNull(row))[i] : row;
      columns.get(i).append(values.fromCalcite(types.get(i), value));
    }
  }
}
