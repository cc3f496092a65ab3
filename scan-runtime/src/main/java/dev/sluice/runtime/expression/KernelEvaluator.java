package dev.sluice.runtime.expression;

import dev.sluice.runtime.hash.DictionaryCache;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs a kernel as seldom as it can: for one row if all operands are constant, and once for a
 * dictionary if that is the only operand that is not. The result is then a dictionary too, so the
 * saving carries on to whatever filters or groups by it.
 */
final class KernelEvaluator implements Evaluator {
  private final Kernel kernel;
  private final List<Evaluator> operands;
  private final boolean deterministic;
  private final DictionaryCache<Optional<Vector>> byEntry =
      new DictionaryCache<>(this::applyToEntries);

  /** The operands for which the caches hold: their constants, and null where one varies. */
  private final @Nullable Vector[] constants;

  private @Nullable Vector constantResult;

  KernelEvaluator(Kernel kernel, List<Evaluator> operands, boolean deterministic) {
    this.kernel = kernel;
    this.operands = operands;
    this.deterministic = deterministic;
    this.constants = new Vector[operands.size()];
  }

  static List<Vector> evaluateAll(List<Evaluator> evaluators, Rows rows) {
    List<Vector> values = new ArrayList<>(evaluators.size());
    for (Evaluator evaluator : evaluators) {
      values.add(evaluator.evaluate(rows));
    }
    return values;
  }

  @Override
  public Vector evaluate(Rows rows) {
    List<Vector> values = evaluateAll(operands, rows);
    int count = rows.count();
    Vector varying = null;
    for (Vector value : values) {
      if (!(value instanceof ConstantVector)) {
        if (varying != null || !(value instanceof DictionaryVector)) {
          return kernel.apply(values, count);
        }
        varying = value;
      }
    }
    if (!deterministic || count == 0) {
      return kernel.apply(values, count);
    }
    noteConstants(values);
    if (varying instanceof DictionaryVector encoded) {
      Optional<Vector> results = byEntry.get(encoded);
      return results == null || results.isEmpty()
          ? kernel.apply(values, count)
          : new DictionaryVector(results.get(), count, encoded.ids());
    }
    if (constantResult == null) {
      List<Vector> single =
          values.stream().map(value -> value.select(Selection.prefix(1))).toList();
      constantResult = kernel.apply(single, 1).flatten().copy();
    }
    return new ConstantVector(constantResult, count);
  }

  /**
   * A column may be constant in one batch only, as a partition's key is, so values are compared.
   */
  private void noteConstants(List<Vector> values) {
    for (int i = 0; i < constants.length; i++) {
      Vector now = values.get(i) instanceof ConstantVector constant ? constant.value() : null;
      Vector before = constants[i];
      if (!same(now, before)) {
        constants[i] = now == null ? null : now.copy();
        constantResult = null;
        byEntry.clear();
      }
    }
  }

  private static boolean same(@Nullable Vector now, @Nullable Vector before) {
    if (now instanceof BytesVector a
        && before instanceof BytesVector b
        && !a.isNull(0)
        && !b.isNull(0)) {
      return Arrays.equals(
          a.data(), a.starts()[0], a.ends()[0], b.data(), b.starts()[0], b.ends()[0]);
    } else if (now == null || before == null) {
      return now == null && before == null;
    }
    return Objects.equals(now.get(0), before.get(0));
  }

  private Optional<Vector> applyToEntries(Vector dictionary) {
    List<Vector> values = new ArrayList<>();
    for (Vector constant : constants) {
      values.add(constant == null ? dictionary : new ConstantVector(constant, dictionary.size()));
    }
    try {
      return Optional.of(kernel.apply(values, dictionary.size()).flatten().copy());
    } catch (SluiceException e) {
      // No row may use the entry that failed, so the rows themselves must decide.
      return Optional.empty();
    }
  }
}
