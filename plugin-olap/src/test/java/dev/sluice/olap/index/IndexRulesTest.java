package dev.sluice.olap.index;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexRulesTest {
  private static final TableDefinition TABLE =
      TableDefinition.of(
          new TableName("s", "t"),
          List.of(
              new Column("n", Type.INT),
              new Column("body", Type.STRING),
              new Column("users", Type.BITMAP)));

  @ParameterizedTest
  @CsvSource({
    "i, nope, BITMAP, , has no column nope",
    "i, users, BITMAP, , cannot be indexed",
    "i, n, INVERTED, ENGLISH, Leave the parser out",
    "i, body, BITMAP, ENGLISH, Write USING INVERTED",
    "FIRST, body, BITMAP, , Choose another name",
    "i, N, BITMAP, , Drop that one first"
  })
  void refusalSaysWhatToDo(
      String name, String column, Index.Kind kind, Tokenizer parser, String message) {
    Index first = new Index("first", "n", Index.Kind.BITMAP, Optional.empty());
    TableDefinition table =
        TABLE.withIndexes(
            List.of(first, new Index(name, column, kind, Optional.ofNullable(parser))));
    assertThatThrownBy(() -> IndexRules.check(table))
        .isInstanceOf(SluiceException.class)
        .hasMessageContaining(message);
  }
}
