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
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Keeps the rows whose integer key is in the union of a subquery's bitmaps, or is not, and tells
 * the scan of the key to do so too. The bitmaps are never expanded into rows. A NULL key never
 * passes.
 */
public final class BitmapJoinOperator extends Operator {
  private final Operator input;
  private final Expression key;
  private final Operator bitmaps;
  private final boolean negated;

  /** {@code bitmaps} has one column. */
  public BitmapJoinOperator(Operator input, Expression key, Operator bitmaps, boolean negated) {
    super(input.execution, input.types(), List.of(input, bitmaps));
    this.input = input;
    this.key = key;
    this.bitmaps = bitmaps;
    this.negated = negated;
  }

  @Override
  protected String name() {
    return "Bitmap join "
        + key.text(input.columnNames())
        + (negated ? " NOT IN" : " IN")
        + " the second input";
  }

  @Override
  protected List<String> columnNames() {
    return input.columnNames();
  }

  @Override
  void restrict(int column, RuntimeFilter filter) {
    input.restrict(column, filter);
  }

  @Override
  protected Pipeline open() {
    IntegerSet members = unite();
    RuntimeFilter filter =
        column -> {
          Predicate member = new InBitmap(column, members);
          return CompletableFuture.completedFuture(List.of(negated ? new Not(member) : member));
        };
    if (!(key instanceof Expression.Input column)) {
      ProjectOperator.restrict(input, key, filter);
    } else if (input.require(column.index(), filter)) {
      return input.start();
    }
    Expression test =
        new Expression.Satisfies(new InBitmap(new Column("", key.type()), members), key);
    Expression condition =
        negated ? new Expression.Call(Operation.NOT, Type.BOOLEAN, List.of(test)) : test;
    return input.start().then(meter().timing(Evaluators.filtering(condition)));
  }

  private IntegerSet unite() {
    Bitmap union = new Bitmap();
    MemoryAccount memory = memory("the bitmaps of a subquery");
    for (Optional<LoadedBatch> batch = bitmaps.next(); batch.isPresent(); batch = bitmaps.next()) {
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
