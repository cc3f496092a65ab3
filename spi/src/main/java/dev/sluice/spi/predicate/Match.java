package dev.sluice.spi.predicate;

import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;

/**
 * A string column that holds the words of a query. NULL where the column is. A query with no tokens
 * matches nothing.
 *
 * @param tokenizer splits both the column's values and the query
 * @since 14.0
 */
public record Match(Column column, Mode mode, Tokenizer tokenizer, String query)
    implements ColumnPredicate {
  /** How many of the query's tokens a value needs. */
  public enum Mode {
    /** At least one. */
    ANY,
    /** Every one. */
    ALL,
    /** Every one, adjacent and in order. */
    PHRASE
  }

  @Override
  public String toString() {
    return column.name() + " MATCH_" + mode + " " + ValueText.literal(Type.STRING, query);
  }
}
