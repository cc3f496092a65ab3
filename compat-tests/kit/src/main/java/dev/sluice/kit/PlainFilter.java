package dev.sluice.kit;

import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.InBitmap;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Values;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The oracle for predicates: SQL's three-valued logic, a row at a time. It shares no code with the
 * statistics that connectors prune by, nor with the runtime's evaluator.
 *
 * @param columns the columns of each row, in order
 */
public record PlainFilter(List<Column> columns) {
  /** Whether a predicate is true of a row. */
  public boolean passes(Predicate predicate, List<?> row) {
    return truth(predicate, row) == Truth.TRUE;
  }

  /** Some columns of the rows that pass every conjunct. */
  List<List<@Nullable Object>> select(
      List<List<@Nullable Object>> rows, List<Predicate> conjuncts, List<Column> output) {
    Predicate all = new And(conjuncts);
    int[] positions = output.stream().mapToInt(columns::indexOf).toArray();
    return rows.stream()
        .filter(row -> passes(all, row))
        .map(row -> Arrays.stream(positions).<@Nullable Object>mapToObj(row::get).toList())
        .toList();
  }

  /** In this order AND is the least of its operands, and OR the greatest. */
  private enum Truth {
    FALSE,
    NULL,
    TRUE;

    static Truth of(boolean value) {
      return value ? TRUE : FALSE;
    }
  }

  private Truth truth(Predicate predicate, List<?> row) {
    if (predicate instanceof And and) {
      return and.operands().stream()
          .map(operand -> truth(operand, row))
          .min(Comparator.naturalOrder())
          .orElse(Truth.TRUE);
    } else if (predicate instanceof Or or) {
      return or.operands().stream()
          .map(operand -> truth(operand, row))
          .max(Comparator.naturalOrder())
          .orElse(Truth.FALSE);
    } else if (predicate instanceof Not not) {
      Truth operand = truth(not.operand(), row);
      return operand == Truth.NULL ? operand : Truth.of(operand == Truth.FALSE);
    }
    Object value = row.get(columns.indexOf(((ColumnPredicate) predicate).column()));
    if (predicate instanceof IsNull) {
      return Truth.of(value == null);
    }
    return value == null ? Truth.NULL : Truth.of(holds(predicate, value));
  }

  private static boolean holds(Predicate leaf, Object value) {
    if (leaf instanceof Comparison comparison) {
      return comparison.operator().holds(Values.compare(value, comparison.value()));
    } else if (leaf instanceof In in) {
      return in.values().stream().anyMatch(member -> Values.compare(value, member) == 0);
    } else if (leaf instanceof InBitmap in) {
      return in.members().contains((Long) value);
    } else if (leaf instanceof Match match) {
      return matches(
          match, match.tokenizer().tokens((String) value), match.tokenizer().tokens(match.query()));
    }
    return ((RandomPredicates.Unknown) leaf).holds(value);
  }

  private static boolean matches(Match match, List<String> tokens, List<String> wanted) {
    return !wanted.isEmpty()
        && switch (match.mode()) {
          case ANY -> !Collections.disjoint(tokens, wanted);
          case ALL -> tokens.containsAll(wanted);
          case PHRASE -> Collections.indexOfSubList(tokens, wanted) >= 0;
        };
  }
}
