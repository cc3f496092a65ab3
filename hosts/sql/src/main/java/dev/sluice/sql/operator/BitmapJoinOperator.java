package dev.sluice.sql.operator;

import dev.sluice.runtime.bitmap.Bitmap;
import dev.sluice.runtime.bitmap.FlatBitmap;
import dev.sluice.runtime.expression.Evaluators;
import dev.sluice.runtime.expression.Expression;
import dev.sluice.runtime.expression.Operation;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.predicate.InBitmap;
import dev.sluice.spi.predicate.IntegerSet;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Tests an integer against the union of a subquery's bitmaps, which are never expanded into rows. A
 * NULL integer gives NULL.
 */
public final class BitmapJoinOperator extends Operator {
  private enum Mode {
    APPEND,
    KEEP_MEMBERS,
    KEEP_OTHERS
  }

  private final Operator input;
  private final Expression key;
  private final Operator bitmaps;
  private final Mode mode;

  /** Appends the outcome as a boolean column. {@code bitmaps} has one column. */
  public BitmapJoinOperator(Operator input, Expression key, Operator bitmaps) {
    this(input, key, bitmaps, Mode.APPEND);
  }

  private BitmapJoinOperator(Operator input, Expression key, Operator bitmaps, Mode mode) {
    super(
        input.execution,
        mode == Mode.APPEND
            ? Stream.concat(input.types().stream(), Stream.of(Type.BOOLEAN)).toList()
            : input.types(),
        List.of(input, bitmaps));
    this.input = input;
    this.key = key;
    this.bitmaps = bitmaps;
    this.mode = mode;
  }

  /** Keeps the members, or the others if negated, and tells the scan of the key to do so too. */
  public static Operator filter(Operator input, Expression key, Operator bitmaps, boolean negated) {
    return new BitmapJoinOperator(
        input, key, bitmaps, negated ? Mode.KEEP_OTHERS : Mode.KEEP_MEMBERS);
  }

  @Override
  protected String name() {
    return "Bitmap join "
        + key.text(input.columnNames())
        + (mode == Mode.KEEP_OTHERS ? " NOT IN" : " IN")
        + " the second input";
  }

  @Override
  protected List<String> columnNames() {
    return Stream.concat(input.columnNames().stream(), Stream.of("in_bitmap"))
        .limit(types().size())
        .toList();
  }

  @Override
  void restrict(int column, RuntimeFilter filter) {
    if (column < input.types().size()) {
      input.restrict(column, filter);
    }
  }

  @Override
  protected Pipeline open() {
    IntegerSet members = unite();
    Expression test =
        new Expression.Satisfies(new InBitmap(new Column("", key.type()), members), key);
    if (mode == Mode.APPEND) {
      List<Expression> columns = new ArrayList<>();
      input.types().forEach(type -> columns.add(new Expression.Input(columns.size(), type)));
      columns.add(test);
      return input.start().then(Evaluators.projecting(columns));
    }
    boolean negated = mode == Mode.KEEP_OTHERS;
    ProjectOperator.restrict(
        input,
        key,
        column -> {
          Predicate member = new InBitmap(column, members);
          return CompletableFuture.completedFuture(List.of(negated ? new Not(member) : member));
        });
    Expression condition =
        negated ? new Expression.Call(Operation.NOT, Type.BOOLEAN, List.of(test)) : test;
    return input.start().then(meter().timing(Evaluators.filtering(condition)));
  }

  private IntegerSet unite() {
    Bitmap union = new Bitmap();
    MemoryAccount memory = memory("the bitmaps of a subquery");
    for (Optional<LoadedBatch> batch; (batch = bitmaps.next()).isPresent(); ) {
      BytesVector values = (BytesVector) batch.get().column(0).flatten();
      for (int row = 0; row < values.size(); row++) {
        execution.checkCancelled();
        if (!values.isNull(row)) {
          union.addAll(Bitmap.read(values.data(), values.starts()[row], values.ends()[row]));
        }
      }
      memory.set(union.retainedBytes());
    }
    return FlatBitmap.ifSmall(union, memory("the bitmaps of a subquery"));
  }
}
