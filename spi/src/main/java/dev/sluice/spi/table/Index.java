package dev.sluice.spi.table;

import dev.sluice.spi.text.Tokenizer;
import java.util.Optional;

/**
 * A secondary index on one column.
 *
 * @param parser the tokenizer that an inverted index names, if it names one
 */
public record Index(String name, String column, Kind kind, Optional<Tokenizer> parser) {
  /** The kinds of index. Later versions may add more. */
  public enum Kind {
    BITMAP,
    INVERTED
  }
}
