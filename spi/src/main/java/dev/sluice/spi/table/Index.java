package dev.sluice.spi.table;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.text.Tokenizer;
import java.util.Optional;

/**
 * A secondary index on one column.
 *
 * @param parser the tokenizer that an inverted index names, if it names one
 * @since 14.0
 */
public record Index(String name, String column, Kind kind, Optional<Tokenizer> parser) {
  public Index {
    requireNonNull(name, "name");
    requireNonNull(column, "column");
    requireNonNull(kind, "kind");
    requireNonNull(parser, "parser");
  }

  /** The kinds of index. Later versions may add more. */
  public enum Kind {
    BITMAP,
    INVERTED
  }
}
